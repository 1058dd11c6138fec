/** What `onus wrong --json` prints. */
export interface Dismissal {
  id: string;
  /** The rules that blocked, or else the gates. */
  rules: string[];
  /** What would demote them, for `.onus.json`. */
  settings: string[];
  /** `null` for a block that is not about a claim, or whose session is no longer on record. */
  case: {
    path: string;
    /** The `onus check` command that judges it. */
    command: string;
    /** Whether that command blocks by the same rules. */
    reproduces: boolean;
  } | null;
}
