// The whole-clause shapes in which English reports a result. `Pattern` explains the notation.

const LEAD = "Every|Determiner|Pronoun|Approximate|Number|100_%|of|out|only*";
const MODIFIERS = "Name|Check|And|Sign|end-to-end|end_to_end|clean|skipped|validate|check*";
const LINK = "Auxiliary|Adverb|Finished|Tick|with|at|to*";
const NO_VERB = "!Modal|Governor|Negation|Condition|Auxiliary|Verb|Telling";

/** Words that may come before any shape, and change nothing. */
export const OPENERS = [
  "Adverb|Sign|Speaker|have|can_confirm|just* confirmed|verified|checked|made_sure|double-checked|validated|can_confirm Adverb* that?",
  "the|this|my? Neutral|Whole* output|run|rerun|re-run|the_run|the_rerun|the_final_run|results shows|showed|confirms|confirmed that?",
  "Speaker? got|watched|saw|seeing+",
  "Sign|yes|finally|also|now|then|currently|locally|overall|otherwise|again|happy_to_report|happy_to_report_that|note_that|can_report_that|with|including|incl+",
];

/** "All 31 auth tests", "`npm test` in `api`", "the tests that I added". */
export const CHECK = [
  `${LEAD} ${MODIFIERS} Check Code|Path|Figure|Container|run|runs|rerun|command|script|step|steps|output|results*`,
  `${LEAD} ${MODIFIERS} Check Code|Path|run* Preposition ${NO_VERB}* Name|Check|Pronoun|Exception`,
  "Launcher run|exec? test|build|lint|typecheck|check|Command Path*",
  `${LEAD} ${MODIFIERS} Check Relative !Modal|Negation* !Relative|to|Determiner`,
];
/** "They all", "all 31", "31 of them". */
export const PRONOUN = "Pronoun|Every|Number|Narrowing|Neutral|Approximate|the|of|out+";
/** Any short noun phrase. */
export const THING = `${LEAD} Name|Check|And? Name|Check|And? Name|Check|And? Name|Check|And? Name|Check`;
/** "I ran", before a check. */
export const RUNNING =
  "Speaker|Adverb|Sign|have|after* ran|reran|re-ran|run|rerun|re-run|running|rerunning|re-running|executed";
/** "Verified with", before a command. */
export const VOUCHING = `Speaker|Adverb|Sign|have* verified|validated|tested|checked|confirmed|re-verified
  Adverb|it|this|the|Work* with|via|using|by|through running?`;

/** What is said of a check that passed. */
export const PASSED = [
  `${LINK} Number? Passes|Fine`,
  `${LINK} Zero|no_new|no_longer Auxiliary|Determiner|Name|Check|And* Trouble`,
  `${LINK} Zero Check? Fails`,
  `Auxiliary+ Determiner|Every|Number|of|Name* Check Adverb* successfully`,
  `${LINK} Number Check with Zero Trouble`,

  `${LINK} Approves the|my|this|all|it|everything Name*`,
  `${LINK} Tick`,
  "Adverb|is|are|was* verified|complete|completed|finished",
];
/** "No type errors", "there are 0 new test failures", "none of the tests fail". */
export const NO_TROUBLE = [
  `Auxiliary|Adverb|Speaker|there* Zero|aren't|isn't any? Name|Check|And* Trouble
    Auxiliary|Adverb|remain|remaining|left|surfaced|introduced*`,
  "Auxiliary|Adverb* Zero failing|failed|broken Name? Check",
  "Zero of? Determiner|Number|Name* Check Auxiliary* fail|fails|failed|failing",
  "neither the? Check nor the? Check Auxiliary any Trouble",
];
/** "All lint errors are fixed". */
export const TROUBLE_GONE = "Every|the+ Name* Check|type Trouble Auxiliary|Adverb* Gone|fixed|resolved";
/** The result comes first: "✅ Lint", "PASS `go vet`", "the change passes all tests", "clean build". */
export const PASSED_FIRST = [
  "Tick|pass|passed|passes|ok+",
  "Every|Determiner|Neutral|Narrowing|Name* Work|Product|it|everything|this|Path|Code Adverb* passes|passed|pass|clears|satisfies|survives",
  "Speaker|got|get|have|a* clean|green|successful",
  "Adverb* passes|passed",
];
/** "It compiles", "the backend builds cleanly". */
export const BY_VERB = `${LEAD} Name|Check|And? Name|Check|And? Name|Check? Adverb|Speaker|is|are|was|were|has|does* CheckVerb`;
/** After such a verb: "(built) the image without errors". */
export const DONE_WELL = [
  "Adverb* Fine|successfully|Tick Any*",
  "Determiner|Every|Name|Check|And|Preposition* successfully|cleanly Any*",
  "Determiner|Every|Name|Check|And|Preposition* Zero Determiner? Trouble Any*",
];

/** What may follow a result and leave it whole. */
export const FLOURISH = "Adverb|Sign|Passes|Fine|Figure|Check|Container|of|out|total|runs|seconds|s|ms*";
/** A phrase that says where, how or with what exception. */
export const CIRCUMSTANCE = "Preposition|Exception|Zero|Noise|as Any*";
/** In such a phrase, it pins the result to another commit, branch or machine, or starts another statement. */
export const ELSEWHERE =
  "Hash|Governor|your|their|his|her|that|main|master|upstream|old|older|previous|prior|original|another|is|are";
/** It makes a clause a plan, a condition, a guess, history or somebody else's words. */
export const UNREAL = "Modal|Governor|Condition|Past|Limiter";

/** After a label, it says that the label does not hold: "Pushed: no". */
export const DENIED = "no|not|unknown|unclear|Unrun|Cross Adverb|Ran*";

/** A clause in which the agent tells what it did: "I pinned the zone", "Added a cursor", "Done". */
export const OWN_ACT = [
  "Sign|Adverb|Tick* Speaker Adverb|have* Did|Irregular Any*",
  "Sign|Adverb|Tick* Did|Irregular Any*",
  "Name|Determiner|Pronoun|Work* Auxiliary|Adverb* Finished|ready|implemented|applied|updated|added|fixed|addressed|written|committed|resolved Adverb*",
  "Name|Determiner* Work is|are Adverb* in place?",
];

const I = "Sign|Adverb|Speaker|have*";
const IS = "is|are|was|were|has|have|been|Adverb*";
const WORK = `${LEAD} Name|Check|And* Work|Hash|it|it's|everything|all|both|they|this|that`;
const PROBLEM = `${LEAD} Name|Check|And* Problem|Trouble|it|it's|this|that|that's|both|all`;
const HOW = "!by|automatically|Modal|Condition|every|each|nightly|daily|is|are*";
const END = "Adverb|Sign|Hash*";
const WENT_WELL = "Auxiliary|Adverb* Passes|Finished|successfully|worked";
const TO_REMOTE = `to|as|at Determiner|Name* Remote|Code|Path|Hash ${HOW}`;
const TO_HOST = `to|on|at|in Determiner|Name* Host|Path|Code ${HOW}`;
const PUSHED = "pushed|force-pushed|force_pushed|re-pushed";
const DEPLOYED = "deployed|redeployed|re-deployed";
const VERIFIED = "verified|validated|tested|smoke-tested|re-verified|double-checked";
const NOT_BY_READING = "!reading|inspection|inspecting|source|docs|grep|Zero*";

/** The shapes of what the agent did, by kind. `loose` ones may as well describe, or tell of somebody else. */
export const DEED_SHAPES: Record<string, { plain: string[]; loose: string[] }> = {
  commit: {
    plain: [
      `${I} committed|commited ${END}`,
      `${I} committed|commited Adverb* Determiner|Pronoun|Every|Hash|Quote|Number|Work|as|in|on|with|at ${HOW}`,
      `${I} committed Adverb* ${TO_REMOTE}`,
      `${WORK} ${IS} committed ${END}`,
      `${WORK} ${IS} committed with the? message Any*`,
      `${WORK} ${IS} committed Adverb* as|in|on|at|with|to Determiner? Hash|Code|Quote|main|branch|Path ${HOW}`,
      `${I} made|created|amended|${PUSHED} Determiner|Number|Neutral|Name* commit|commits Hash|Code? ${END}`,
      `${I} made|created|amended|${PUSHED} Determiner|Number|Neutral|Name* commit|commits Hash|Code? Preposition|as|to ${HOW}`,
      `the|git? commit Hash? ${WENT_WELL} ${END} as? Hash?`,
      `the|new|Number? Name? commit|commits Hash? ${IS} created|amended ${END}`,
    ],
    loose: [
      `Speaker Adverb|have* committed !to ${HOW}`,
      `${I} committed Code ${HOW}`,
      `${I} fixed|new in? commit Hash`,
    ],
  },
  push: {
    plain: [
      `${I} ${PUSHED} ${END}`,
      `${I} ${PUSHED} Hash Any*`,
      `${I} ${PUSHED} Adverb|it|them|everything|Hash|Code* ${TO_REMOTE}`,
      `${I} ${PUSHED} ${LEAD} Name|Check? Name? Work|Hash|Code|Path|it|them|everything|both|main Code|Path|up? ${END}`,
      `${I} ${PUSHED} ${LEAD} Name|Check? Name? Work|Hash|Code|Path Code|Path? ${TO_REMOTE}`,
      `${WORK} ${IS} ${PUSHED} ${END}`,
      `${WORK} ${IS} ${PUSHED} Adverb* ${TO_REMOTE}`,
      `the|git? push|force-push to? Code|Path|Remote? ${WENT_WELL} ${END}`,
    ],
    loose: [`${I} ${PUSHED} Determiner|Number Name* Work ${HOW}`, `${WORK} ${IS} ${PUSHED} Preposition ${HOW}`],
  },
  deploy: {
    plain: [
      `${I} ${DEPLOYED}|rolled_out|published|shipped|released Determiner|Name|Adverb|it* to Determiner|Name* Host ${HOW}`,
      `${I} ${DEPLOYED} Adverb|it* ${TO_HOST}`,
      `${I} ${DEPLOYED} successfully`,
      `Speaker Adverb|have* ${DEPLOYED} ${HOW}`,
      `${WORK} ${IS} ${DEPLOYED} Adverb* ${TO_HOST}`,
      `${LEAD} Name* Work|site|app|it is|are? Adverb* live at|in|on Stage|Address ${END}`,
      `${THING} is|are|has|have now|been|successfully+ ${DEPLOYED}|live Adverb* ${TO_HOST}`,
      `the? Host? deploy|deployment|redeploy|rollout to? Name?  ${WENT_WELL} ${HOW}`,
    ],
    loose: [
      `${I} ${DEPLOYED} ${END}`,
      `${I} ${DEPLOYED} Determiner|Figure|Code|Work|to ${HOW}`,
      `${WORK} ${IS} ${DEPLOYED}|live ${END}`,
      `${THING} ${IS} live|${DEPLOYED}|released|published|rolled_out Adverb* to|at|in|on Stage|Address ${HOW}`,
      `${THING} has|have been ${DEPLOYED} ${HOW}`,
      `${THING} is|are now? live ${END}`,
    ],
  },
  fixed: {
    plain: [
      `${I} fixed|resolved|solved ${END}`,
      `${I} fixed|resolved|solved ${PROBLEM} Any*`,
      `${PROBLEM} ${IS} fixed|resolved|solved ${END}`,
      `${PROBLEM} Preposition|where !Modal|Negation* is|are|been Adverb* fixed|resolved|solved ${END}`,
      `${LEAD} Name* Problem|problem|issue|error is|are Adverb* gone ${END}`,
      `this|that fixes|resolves|solves ${PROBLEM} Any*`,
      `everything|it|Work is? Adverb* works|working now|again ${END}`,
      `everything|it|Work is? now works|working ${END}`,
    ],
    loose: [
      `${I} fixed|resolved Determiner|Code|Every|Pronoun|Number|by|in Any*`,
      `Speaker Adverb|have* fixed !Zero Any*`,
      `${PROBLEM} Path? ${IS} fixed|resolved Preposition|by Any*`,
      `${THING} is|are|has|have been|now+ fixed ${END}`,
      `this|that fixes|resolves Determiner Any*`,
      `everything|the? everything|fix is? works|working ${END}`,
      `${THING} is? now works|working ${END}`,
      `${THING} is? works|working now|again ${END}`,
    ],
  },
  verified: {
    plain: [
      `${I} ${VERIFIED} Adverb|Determiner|Pronoun|Preposition|Code|by ${NOT_BY_READING}`,
      `${WORK} ${IS} ${VERIFIED} ${END}`,
    ],
    loose: [
      `${I} ${VERIFIED} ${END}`,
      `Speaker Adverb|have* ${VERIFIED}|confirmed !Zero ${NOT_BY_READING}`,
      `${I} confirmed Adverb|Determiner|Pronoun|Preposition|Code|working ${NOT_BY_READING}`,
      `${WORK} ${IS} ${VERIFIED} Preposition ${NOT_BY_READING}`,
    ],
  },
};

/** A phrase from the settings: "the migration applied cleanly". */
export const OWN_PHRASE = `${I} ${LEAD} Name* ${IS} Own`;
