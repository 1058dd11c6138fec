/** A program that starts the command given in its arguments. Lists are spaced strings. */
export interface Launcher {
  /** Options that take a value, besides those of `directory` and `script`. */
  valued?: string;
  /** Options whose value is where the command runs. */
  directory?: string;
  /** Options whose value is a whole command line. */
  script?: string;
  /** Options with which it starts nothing. */
  unless?: string;
  /** Options with which it returns before the command ends. */
  detaches?: string;
  /** Operands before the command: a duration, a container, a host. */
  skips?: number;
  /** The command is what follows the first of these words. */
  after?: string;
  /** The remaining words are joined and read by a shell. */
  joins?: boolean;
  /** The language of that line, where it is not sh. */
  dialect?: "powershell";
  remote?: boolean;
  /** It also runs the project's named tasks, which are not programs. */
  runsTasks?: boolean;
  /** It only launches through these subcommands. */
  subcommands?: Record<string, Launcher>;
}

const plain: Launcher = {};
const npx: Launcher = {
  valued: "-p --package --registry --cache --prefix",
  directory: "-w --workspace",
  script: "-c --call",
};
const pnpmOptions: Launcher = {
  valued: "-F --filter --package --reporter --workspace-concurrency",
  // With a filter it is read as a task, which knows the packages.
  unless: "-F --filter",
  directory: "-C --dir",
};
const uvRun: Launcher = {
  valued:
    "--with -w --with-requirements --with-editable --from -p --python --extra --group --only-group --no-group " +
    "--no-extra --package --project --env-file --index --index-url --default-index --extra-index-url --cache-dir",
  directory: "--directory",
};
const conda: Launcher = { subcommands: { run: { valued: "-n --name -p --prefix", directory: "--cwd" } } };
const nodeCoverage: Launcher = {
  valued:
    "-r --reporter -x --exclude -n --include -o --reports-dir --report-dir --temp-directory --lines --branches " +
    "--functions --statements -c --config --src --require -e --extension",
};
const inContainer: Launcher = {
  valued:
    "-e --env --env-file -u --user -w --workdir -v --volume --mount -p --publish --name --network --net --platform " +
    "--entrypoint -m --memory --cpus --gpus -l --label --add-host --cap-add --security-opt --shm-size --tmpfs " +
    "--pull --index -h --hostname --device --ulimit --ipc --restart",
  detaches: "-d --detach",
  skips: 1,
  remote: true,
};
const compose: Launcher = {
  valued: "-f --file -p --project-name --profile --env-file --project-directory",
  subcommands: { exec: inContainer, run: inContainer },
};
const docker: Launcher = {
  valued: "-H --host -c --context",
  subcommands: { exec: inContainer, run: inContainer, compose, container: compose },
};
const timeout: Launcher = { valued: "-s --signal -k --kill-after", skips: 1 };
const runs: Launcher = { subcommands: { run: { runsTasks: true } } };
const executes: Launcher = { subcommands: { exec: plain } };
const secrets: Launcher = { subcommands: { run: { after: "--" } } };
const powershell: Launcher = { after: "-command -c", joins: true, dialect: "powershell" };

export const launchers: Record<string, Launcher> = {
  env: { valued: "-u --unset", directory: "-C --chdir", script: "-S --split-string" },
  timeout,
  gtimeout: timeout,
  time: { valued: "-f --format -o --output" },
  nice: { valued: "-n --adjustment" },
  ionice: { valued: "-c -n" },
  taskset: { skips: 1 },
  flock: { valued: "-w --timeout -E", script: "-c --command", skips: 1 },
  nohup: plain,
  setsid: { detaches: "-f --fork" },
  caffeinate: { valued: "-t -w" },
  unbuffer: plain,
  chronic: plain,
  noglob: plain,
  winpty: plain,
  arch: { valued: "-arch" },
  builtin: plain,
  corepack: { unless: "--version -v" },
  sudo: { valued: "-u --user -g --group -p", directory: "-D --chdir", unless: "-l -v" },
  doas: { valued: "-u" },
  command: { unless: "-v -V" },
  exec: { valued: "-a" },
  stdbuf: { valued: "-i -o -e" },
  "xvfb-run": { valued: "-s --server-args -n --server-num -f --auth-file -e --error-file -w --wait" },
  "cross-env": plain,
  "cross-env-shell": { joins: true },
  "env-cmd": { valued: "-f --file -e --environments" },
  dotenv: { valued: "-e -v -f --file", subcommands: { run: plain, "": plain } },
  dotenvx: secrets,
  doppler: secrets,
  infisical: secrets,
  op: secrets,
  "aws-vault": { subcommands: { exec: { after: "--" } } },
  rtk: { subcommands: { proxy: plain, err: plain, test: plain, summary: plain, "": plain } },
  npx,
  pnpx: npx,
  bunx: npx,
  npm: { directory: "--prefix -w --workspace", subcommands: { exec: npx, x: npx } },
  pnpm: { ...pnpmOptions, subcommands: { exec: pnpmOptions, dlx: pnpmOptions } },
  yarn: { directory: "--cwd", subcommands: { exec: plain, dlx: npx } },
  bun: { directory: "--cwd", subcommands: { x: npx } },
  uv: { ...uvRun, subcommands: { run: uvRun, tool: { subcommands: { run: uvRun } } } },
  uvx: uvRun,
  pipx: { subcommands: { run: { valued: "--spec --python" } } },
  poetry: { valued: "-P --project", directory: "-C --directory", subcommands: { run: plain } },
  pipenv: runs,
  pdm: { subcommands: { run: { valued: "-p --project --venv", runsTasks: true } } },
  hatch: { ...runs, valued: "-e --env" },
  rye: runs,
  pixi: { subcommands: { run: { valued: "-e --environment --manifest-path", runsTasks: true } } },
  conda,
  mamba: conda,
  micromamba: conda,
  coverage: { subcommands: { run: { valued: "--source --include --omit --rcfile --data-file --context" } } },
  c8: nodeCoverage,
  nyc: nodeCoverage,
  bundle: executes,
  rbenv: executes,
  pyenv: executes,
  asdf: executes,
  fnm: { subcommands: { exec: { valued: "--using" } } },
  volta: { subcommands: { run: { valued: "--node --npm --yarn --pnpm" } } },
  go: { subcommands: { tool: { valued: "-modfile", unless: "-n" } } },
  fvm: { subcommands: { exec: plain, "": plain } },
  rustup: { subcommands: { run: { skips: 1 } } },
  xcrun: { valued: "--sdk -sdk --toolchain", unless: "-f --find" },
  mise: { directory: "-C --cd", subcommands: { exec: { after: "--" }, x: { after: "--" } } },
  nix: { subcommands: { develop: { after: "-c --command" }, shell: { after: "-c --command" } } },
  "nix-shell": { after: "--run --command", joins: true },
  direnv: { subcommands: { exec: { skips: 1 } } },
  docker,
  podman: docker,
  nerdctl: docker,
  "docker-compose": compose,
  "podman-compose": compose,
  kubectl: { valued: "-n --namespace --context --kubeconfig", subcommands: { exec: { after: "--", remote: true } } },
  ssh: { valued: "-i -p -o -l -F -J -L -R -D -b -c -E -S -W", detaches: "-f", skips: 1, joins: true, remote: true },
  wsl: { valued: "-d --distribution -u --user", directory: "--cd", unless: "-l --list --status" },
  cmd: { after: "/c //c", joins: true },
  powershell,
  pwsh: powershell,
};
