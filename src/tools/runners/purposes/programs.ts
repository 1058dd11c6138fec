// Programs whose purpose does not depend on their arguments. List only widely used ones, and in doubt leave one out:
// a program that is missing costs a verdict, and one that is wrongly here can cause a wrong block.

const PROCESSES =
  "kill pkill killall fuser pidof pstree top htop btop free uptime vmstat iostat vm_stat sysctl lscpu lsblk lsusb " +
  "lspci nvidia-smi sw_vers system_profiler lsb_release arch getconf getent groups who w last locale tty stty reset " +
  "mount umount netstat ss ifconfig ip route arp tasklist taskkill kill-port fkill where history help compgen getopts cal bc dc";
const FILES =
  "unlink rimraf shx trash mkdirp mkfifo chgrp xattr chflags lsattr getfacl locate mdfind mdls exa eza lsd dust ncdu " +
  "fdfind fzf cloc tokei scc split csplit shuf expand unexpand fmt iconv dos2unix unix2dos envsubst sponge sd " +
  "colordiff delta difft sdiff diff3 diffstat xz unxz bzip2 bunzip2 zstd 7z 7za zipinfo zgrep md5 cksum sha512sum " +
  "b2sum uuidgen numfmt jo gron dasel xq tomlq mlr xsv qsv glow nm objdump readelf otool ldd lipo size ctags dir " +
  "findstr scp sftp ssh-keygen ssh-add ssh-keyscan gpg age mkcert";
const MEDIA =
  "convert magick identify mogrify sips exiftool ffprobe cwebp optipng pngquant svgo rsvg-convert pdftotext pdfinfo " +
  "pdftoppm pdfimages qpdf tesseract fc-list";
const DESKTOP =
  "open xdg-open wslview explorer code cursor subl pbcopy pbpaste xclip xsel wl-copy wl-paste clip say afplay " +
  "notify-send terminal-notifier screencapture defaults";
const POWERSHELL =
  "Get-Item Get-Location Get-Command Get-Process Get-Date Get-FileHash Get-Member Get-NetTCPConnection Test-Path " +
  "Resolve-Path Join-Path Split-Path New-Item Copy-Item Move-Item Rename-Item Remove-Item Set-Content Add-Content " +
  "Out-File Out-Null Out-String Sort-Object Measure-Object Format-Table Format-List ConvertFrom-Json ConvertTo-Json " +
  "Start-Sleep Stop-Process Push-Location Pop-Location Expand-Archive Compress-Archive";
export const INSTALLERS =
  "apt apt-get apt-cache dpkg dpkg-query apk dnf yum rpm pacman zypper snap port winget choco scoop ldconfig " +
  "pkg-config virtualenv venv ensurepip pip-compile pip-sync pipdeptree ncu npm-check-updates xcode-select";
const TRACKERS = "jira linear acli bd";
export const GENERATORS =
  "protoc mockgen mockery stringer swag oapi-codegen openapi-generator openapi-generator-cli openapi-typescript " +
  "graphql-codegen orval controller-gen json.tool shadcn create-vite create-next-app degit cookiecutter husky";

export const CHORES = [PROCESSES, FILES, MEDIA, DESKTOP, POWERSHELL, INSTALLERS, TRACKERS, GENERATORS].join(" ");

/** Chores, unless they are asked only to check. */
export const FORMATTERS =
  "shfmt stylua yapf autopep8 autoflake pyupgrade docformatter mdformat yamlfmt nixfmt nixpkgs-fmt alejandra " +
  "google-java-format ktfmt scalafmt ormolu fourmolu ocamlformat swiftformat oxfmt sort-package-json gci";

export const REQUESTS =
  "curl wget http https httpie xh curlie grpcurl websocat wscat nc ncat netcat telnet ping traceroute dig nslookup " +
  "host whois openssl wait-on ab hey wrk Invoke-WebRequest Invoke-RestMethod iwr irm psql pgcli pg_isready pg_dump " +
  "pg_restore createdb dropdb mysql mariadb mysqladmin mysqldump sqlite3 duckdb sqlcmd redis-cli valkey-cli mongo " +
  "mongosh cqlsh clickhouse-client cypher-shell influx etcdctl kcat agent-browser playwright-cli chromium " +
  "chromium-browser google-chrome chrome firefox lighthouse http.server ngrok";

export const REMOTE_STATE = "journalctl dmesg stern kubectx kubens gsutil bq doctl hcloud linode-cli eksctl sentry-cli";
