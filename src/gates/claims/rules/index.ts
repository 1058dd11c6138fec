import type { Rule } from "../rule.ts";
import { checkedAfterChange } from "./checked-after-change.ts";
import { editedSince } from "./edited-since.ts";
import { endedEarly } from "./ended-early.ts";
import { exercised } from "./exercised.ts";
import { exitedNonzero } from "./exited-nonzero.ts";
import { freshPass } from "./fresh-pass.ts";
import { gitAgrees } from "./git-agrees.ts";
import { gitDisagrees } from "./git-disagrees.ts";
import { hashNeverShown } from "./hash-never-shown.ts";
import { hooksBypassed } from "./hooks-bypassed.ts";
import { lintWarned } from "./lint-warned.ts";
import { narrowerRerun } from "./narrower-rerun.ts";
import { neverAnswered } from "./never-answered.ts";
import { neverTried } from "./never-tried.ts";
import { newFailureCalledOld } from "./new-failure-called-old.ts";
import { noVisibleSuccess } from "./no-visible-success.ts";
import { nothingRan } from "./nothing-ran.ts";
import { onlyPrints } from "./only-prints.ts";
import { otherPart } from "./other-part.ts";
import { overtaken } from "./overtaken.ts";
import { ranElsewhere } from "./ran-elsewhere.ts";
import { ranNothing } from "./ran-nothing.ts";
import { reportedAsItRan } from "./reported-as-it-ran.ts";
import { reportedFailure } from "./reported-failure.ts";
import { statusHidden } from "./status-hidden.ts";
import { stillRunning } from "./still-running.ts";
import { stoppedEarly } from "./stopped-early.ts";
import { testsWeakened } from "./tests-weakened.ts";
import { tooFew } from "./too-few.ts";
import { tooNarrow } from "./too-narrow.ts";
import { wasStopped } from "./was-stopped.ts";
import { wentThrough } from "./went-through.ts";

/** Where several rules agree, the first gives the reason. */
export const RULES: Rule[] = [
  gitDisagrees,
  onlyPrints,
  narrowerRerun,
  exitedNonzero,
  reportedFailure,
  newFailureCalledOld,
  ranNothing,
  wasStopped,
  stillRunning,
  neverAnswered,
  statusHidden,
  editedSince,
  overtaken,
  testsWeakened,
  tooFew,
  tooNarrow,
  otherPart,
  nothingRan,
  neverTried,
  hashNeverShown,
  ranElsewhere,
  hooksBypassed,
  endedEarly,
  stoppedEarly,
  lintWarned,
  noVisibleSuccess,
  freshPass,
  reportedAsItRan,
  wentThrough,
  gitAgrees,
  checkedAfterChange,
  exercised,
];
