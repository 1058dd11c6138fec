/** What `onus receipt --json` prints. */
export interface Receipt {
  commit: string;
  /** The id of the commit's git tree. A receipt holds for every commit with this tree. */
  tree: string;
  /** There is a check, and all passed. */
  ok: boolean;
  checks: ReceiptCheck[];
}

export interface ReceiptCheck {
  /** Without secrets, variables' values, URLs or this machine's folders. */
  run: string;
  /** From the project's root. */
  cwd?: string;
  /** The settings name it. Otherwise the agent chose it. */
  listed: boolean;
  status: "passed" | "failed" | "not_run";
  /** `person`: through `onus verify` or `onus init`. */
  by?: "agent" | "onus" | "person";
  at?: number;
  seconds?: number;
  counts?: { passed: number; failed: number; skipped: number };
}

/** What `onus receipt verify --json` prints. */
export interface ReceiptVerdict {
  ok: boolean;
  /** Of the commit that is checked out. */
  tree: string;
  reason: "no_receipt" | "other_tree" | "not_passed" | "incomplete" | null;
  message: string;
}
