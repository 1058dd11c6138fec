import { realPath } from "../../../host/files/files.ts";
import type { SourceEnd } from "../../../session/replay.ts";
import { counted } from "../../../util/text.ts";
import type { AuditReport, FileNote } from "../../public/report.ts";

/** Every file that was found ends up processed or dropped, once. */
export class FileAccount {
  unrelated = 0;
  readonly #processed = new Set<string>();
  readonly #dropped = new Map<string, FileNote>();
  readonly #warnings = new Map<string, FileNote>();

  isProcessed(path: string): boolean {
    return this.#processed.has(realPath(path));
  }

  processed(path: string): void {
    const real = realPath(path);
    this.#processed.add(real);
    this.#dropped.delete(real);
  }

  read({ path, damagedLines, cutOff }: SourceEnd): void {
    this.processed(path);
    if (damagedLines > 0) this.warn(path, `${counted(damagedLines, "damaged line")} skipped`);
    if (cutOff) this.warn(path, "the last line is cut off");
  }

  drop(path: string, reason: string): void {
    if (!this.isProcessed(path)) this.#dropped.set(realPath(path), { path, reason });
  }

  warn(path: string, reason: string): void {
    this.#warnings.set(`${path}\n${reason}`, { path, reason });
  }

  summary(): AuditReport["files"] {
    const [processed, dropped] = [this.#processed.size, this.#dropped.size];
    return {
      found: processed + dropped,
      processed,
      dropped,
      droppedReasons: [...this.#dropped.values()],
      warnings: [...this.#warnings.values()],
      unrelated: this.unrelated,
    };
  }
}
