/**
 * What a program's subcommands are for. Lists are spaced strings: `pr/view` is two words, and `*` is any word.
 * The longest match counts. What a runner already calls no check needs no entry.
 */
export interface Subcommands {
  /** Options before the subcommand that take a value. */
  valued?: string;
  chore?: string;
  request?: string;
  remoteState?: string;
  /** Exceptions to a shorter entry. */
  unknown?: string;
}

const javascriptPackages: Subcommands = {
  valued: "--prefix -C --dir --cwd -F --filter -w --workspace",
  chore: "root bin prefix show search explain fund ping pkg store licenses query approve-builds workspaces/list",
};
const compose = "down stop kill rm pause unpause pull images config ls version port cp";
const containers: Subcommands = {
  valued: "-H --host -c --context -f --file -p --project-name --profile --env-file --project-directory",
  chore:
    `ps info logout history search rename load save network volume system context machine builder manifest ${compose} ` +
    "image/ls image/rm image/prune image/inspect container/ls container/rm container/stop container/prune buildx/ls " +
    `compose/ps ${compose.replace(/\S+/g, "compose/$&")}`,
  remoteState: "logs inspect stats top events compose/logs compose/top container/logs container/inspect service",
};
const kubernetes: Subcommands = {
  valued: "-n --namespace --context --kubeconfig",
  chore: "config version explain api-resources api-versions",
  request: "port-forward proxy",
  remoteState: "get describe logs top events wait cluster-info auth diff rollout/status rollout/history",
};
const versionManager: Subcommands = {
  chore:
    "install uninstall use ls list ls-remote latest current which where version versions local global alias default env " +
    "plugin plugins reshim rehash pin trust activate init",
};
const conda: Subcommands = { chore: "install remove update create list info search config clean activate env" };
const terraform: Subcommands = {
  chore: "version providers workspace get graph",
  remoteState: "output show state",
};
const fly: Subcommands = { chore: "auth version", remoteState: "status logs releases apps machine secrets checks" };
const netlify: Subcommands = { chore: "login link", remoteState: "status api logs watch sites:list env:list" };

export const SUBCOMMANDS: Record<string, Subcommands> = {
  onus: { chore: "wrong receipt status explain doctor trust config" },
  git: {
    valued: "-C -c --git-dir --work-tree",
    chore: "* bisect/start bisect/good bisect/bad bisect/reset bisect/log",
    unknown: "commit push bisect hook filter-branch difftool mergetool submodule/foreach",
  },
  gh: {
    valued: "-R --repo",
    chore:
      "issue label project gist auth config alias extension/list extension/install search browse repo secret variable " +
      "ssh-key pr/create pr/edit pr/comment pr/review pr/diff pr/checkout pr/close pr/reopen pr/ready",
    remoteState: "api pr run workflow release status cache ruleset",
  },
  glab: {
    valued: "-R --repo",
    chore: "issue label auth config repo snippet variable mr/create mr/update mr/note mr/diff mr/checkout mr/close",
    remoteState: "api mr ci pipeline job release",
  },
  jj: { valued: "-R --repository", chore: "status st log diff show file op bookmark git/fetch" },
  hg: { chore: "status log diff add branch" },
  svn: { chore: "status log diff add info" },
  gt: { chore: "log ls info checkout track" },
  changeset: { chore: "add status version init" },
  lefthook: { chore: "install uninstall" },

  npm: javascriptPackages,
  pnpm: javascriptPackages,
  yarn: javascriptPackages,
  corepack: { chore: "enable disable prepare install use" },
  pipx: { chore: "install uninstall upgrade list inject ensurepath" },
  brew: { chore: "*", unknown: "test audit style" },
  pod: { chore: "install update repo outdated deintegrate" },
  nix: { chore: "search flake/update flake/lock flake/show flake/metadata profile" },
  go: { chore: "generate" },
  cargo: { chore: "doc info pkgid locate-project generate-lockfile vendor outdated upgrade uninstall binstall" },
  rustup: { chore: "show update install default toolchain target component which override" },
  dotnet: { chore: "tool/install tool/restore tool/list tool/update workload" },
  nvm: versionManager,
  fnm: versionManager,
  volta: versionManager,
  pyenv: versionManager,
  rbenv: versionManager,
  asdf: versionManager,
  mise: versionManager,
  sdk: versionManager,
  conda,
  mamba: conda,
  micromamba: conda,
  direnv: { chore: "allow deny status reload export" },

  prisma: { chore: "generate format init", request: "db/push db/pull db/execute migrate studio" },
  "drizzle-kit": { chore: "generate", request: "push pull migrate studio" },
  sqlc: { chore: "generate" },
  buf: { chore: "generate dep" },
  templ: { chore: "generate" },
  wire: { chore: "gen" },
  xcodegen: { chore: "generate" },
  "svelte-kit": { chore: "sync" },
  dprint: { chore: "fmt" },
  taplo: { chore: "fmt format" },
  playwright: { request: "screenshot pdf open codegen" },
  simctl: { chore: "list boot shutdown erase", request: "io launch openurl install terminate" },
  adb: { valued: "-s", chore: "devices start-server kill-server", request: "install logcat pull push reverse forward" },
  tmux: { valued: "-L -S", chore: "ls list-sessions list-windows list-panes has-session kill-session kill-server" },
  ollama: { chore: "list ls ps pull show rm", request: "run" },

  docker: containers,
  podman: containers,
  "docker-compose": containers,
  colima: { chore: "start stop status list" },
  kubectl: kubernetes,
  oc: kubernetes,
  helm: { chore: "repo search show dependency version", remoteState: "list ls status history get" },
  argocd: { remoteState: "app/get app/list app/history app/wait" },
  flux: { remoteState: "get logs" },
  systemctl: { remoteState: "status is-active is-enabled show list-units cat" },
  launchctl: { remoteState: "list print" },
  pm2: { remoteState: "list ls status logs show describe" },
  terraform,
  tofu: terraform,
  pulumi: { chore: "login whoami config", remoteState: "stack" },
  aws: { valued: "--profile --region --output", chore: "configure sso sts", remoteState: "*" },
  gcloud: { valued: "--project", chore: "auth config components", remoteState: "*", unknown: "builds/submit" },
  az: { chore: "login account", remoteState: "*", unknown: "acr/build bicep" },
  vercel: { chore: "login whoami link pull", remoteState: "ls list inspect logs env domains alias project" },
  netlify,
  fly,
  flyctl: fly,
  railway: { chore: "login whoami link", remoteState: "status logs variables list deployment domain" },
  heroku: { chore: "login", remoteState: "logs ps releases config apps" },
  wrangler: {
    chore: "login whoami types",
    request: "d1 kv r2",
    remoteState: "tail deployments versions/list secret pages/deployment",
  },
  firebase: { chore: "login use", remoteState: "projects:list functions:log functions:list" },
  supabase: { chore: "login link gen migration/new", remoteState: "status projects migration/list functions/list" },
  stripe: { request: "listen trigger" },
};
