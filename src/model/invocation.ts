/** One program started by a command line, seen through wrappers and launchers. Plain data: ledgers store it. */
export interface Invocation {
  /** Base name without `.exe`, `.cmd` or `@version`: `pytest` for `uv run python -m pytest`. Empty for a bare redirect. */
  program: string;
  /** The program's word as written: `./scripts/test.sh`. `bash x.sh` is an invocation of `x.sh`. */
  path: string;
  /** Unquoted. Variables set in the same line are filled in; other expansions stay as written. */
  args: string[];
  /** Where it runs, after any `cd`. Empty when that cannot be known. */
  cwd: string;
  /** Its source text with launchers and assignments, without redirects: what a person would type to repeat it. */
  text: string;
  /**
   * `inert`: only prints, reads or moves files (`ls`, `cat`, `sed`, `git status`), so it is never evidence.
   * `executes`: anything else.
   */
  role: "inert" | "executes";
  /** The line defines a function, an alias or a stand-in file of this name, and that only prints or returns. */
  shadowed?: boolean;
  /** Started with `&` and not waited for. */
  background?: boolean;
  /** Runs in a container or on another host, so its paths are not ours. */
  remote?: boolean;
  /** It runs a script that the line shows, which starts no process and loads none of the project's code. */
  inlineScript?: "self-contained" | "network";
  /** The file that its output goes to, by redirect or `tee`. */
  outputFile?: string;
  writes: Write[];
  /** Files whose content it prints or searches. */
  reads: string[];
}

export interface Write {
  /** Absolute where `cwd` is known. May be a folder or hold glob characters. */
  path: string;
  /**
   * `text`: content that the agent typed or edited (`echo >`, a heredoc, `sed -i`, a patch, an inline script).
   * `output`: a program's redirected output. `copy`: `cp`, or the destination of `mv`. `delete`: `rm`, or the source of `mv`.
   * `tree`: unnamed files below `path` (`git checkout main`, `git pull`, `unzip`).
   * `stash`, `unstash`: `git stash` and its `pop` or `apply`, which undo each other.
   */
  how: "text" | "output" | "copy" | "delete" | "tree" | "stash" | "unstash";
  /** The line does not show for sure that it happened, or to which files. Never grounds for a block alone. */
  uncertain?: boolean;
  /** For `sed -i`, patches and heredocs: the replaced text and its replacement, as far as the line shows them. */
  before?: string;
  after?: string;
}

/** What a finished command line shows of one of its invocations. */
export interface Observation {
  /**
   * From the line's exit status, an echoed `$?`, or a marker such as `&& echo OK`.
   * `suspect`: the line failed, and this is one of several that may be the cause. `hidden`: nothing tells.
   */
  status: "passed" | "failed" | "suspect" | "hidden" | "not_run";
  /** The part of the output that may be its own, without text that the line itself echoed. */
  output: string;
  /** How its output reached the record. `head` and `tail` become `whole` when fewer lines came than they allow. */
  view: "whole" | "head" | "tail" | "filtered" | "counted" | "none";
  /** With `filtered`: the filter would have let error lines through (`grep -i error`, `grep -v '^ok'`). */
  showsErrors?: boolean;
  /** Other programs may have printed into `output` as well. */
  shared: boolean;
}
