import { claudeCode } from "./claude-code/index.ts";
import { codex } from "./codex/index.ts";
import { copilotCli } from "./copilot-cli/index.ts";
import { cursor } from "./cursor/index.ts";
import { geminiCli } from "./gemini-cli/index.ts";
import type { Harness } from "./harness.ts";
import { opencode } from "./opencode/index.ts";

/** The first that recognises a payload takes it, so Claude Code, whose payload others imitate, comes last. */
export const HARNESSES: Harness[] = [opencode, cursor, copilotCli, geminiCli, codex, claudeCode];
