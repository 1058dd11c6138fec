/** Nouns for the things that can pass. `verified` stands for a check whose kind is not said. */
export const SUBJECTS = {
  tests: `test, tests, suite, suites, test suite, test suites, testsuite, test-suite, spec, specs, test case, test cases, test run, test runs, test file, test files, spec files, test results, test result, test status, testing, e2e, e2es, unit-tests, unittests, assertions, test matrix, test step, test command, test target, test runner, test job, test stage, test script, cases, scenarios, examples, snapshots, test side, test scenarios, unit, integration, spec file, test set, test battery, testcases, test-cases, test-wise, testing front, test front`,
  build: `build, builds, rebuild, compilation, compile, compiler, build step, build process, build status, build job, build command, bundling, build check, build result, compile step, compile check, build stage, bundle, bundles, dev build, cross-compilation, cross-compile, cross-build, recompile, recompilation, transpilation, bundler, clean rebuild`,
  lint: `lint, linter, linters, linting, lints, lint check, lint checks, linting checks, lint step, lint run, lint job, static analysis, style checks, style check, analyzer, lint status, lint rules, lint stage, format check, format checks, formatting check, formatting checks, formatter check, fmt check, lint rule, lint-wise`,
  typecheck: `typecheck, typechecks, type check, type checks, type-check, type-checks, typechecking, type checking, type-checking, typechecker, type checker, type-checker, types, typescript, typescript compiler, typescript check, typescript checks, typescript compilation, ts, typing, typings, cargo check, ts check, type analysis, flow check, type validation, static types, static typing, tsc check, deno check`,
  ci: `ci, ci/cd, pipeline, pipelines, github actions, ci run, ci checks, ci check, ci jobs, ci job, ci build, pr checks, status checks, required checks, pre-merge checks, workflow run, ci status, ci workflow, circleci, github checks, actions run, gitlab ci, jenkins, buildkite, circleci workflow, ci pipeline, ci workflows, actions workflow, github actions workflow, github actions run, travis, checks on the pull request, checks on the pr`,
  deploy: "deploy, deployment, deployments, rollout, redeploy",
  commit: "commit",
  push: "push, force-push",
  verified: `checks, check, verification, validation, gate, gates, quality gates, pre-commit, pre-commit hooks,
    pre-commit hook, pre-push hooks, pre-push hook, formatting, format, formatter, fmt, smoke check`,
};

/** Verbs that name their own kind: "it compiles". */
export const CHECK_VERBS = {
  build: `compiles, compiled, compile, compiling, builds, built, rebuilt, rebuilds, building, build, recompiled, linked, cross-compiles, cross-compiled, assembles, bundles, bundled, transpiles, assembled`,
  lint: "lints, linted, lint-clean, lint-free, clippy-clean",
  typecheck: `typechecks, type-checks, type checks, typechecked, type-checked, type checked, typecheck, type-check, type-clean, types check out, types check, types all check, type-correct`,
};

/** Verbs for what the agent did. */
export const DEEDS = {
  commit: "committed, commited, amended",
  push: "pushed, force-pushed, force pushed, re-pushed",
  deploy: "deployed, redeployed, re-deployed, rolled out, published, shipped, released, live",
  fixed: "fixed, resolved, fixes, resolves, solved",
  verified: "verified, confirmed, validated, tested, smoke-tested, re-verified, double-checked",
};

/** The part that a word or phrase can play. One may play several. */
export const ROLES = {
  /** Success, whatever the subject. */
  passes: `pass, passes, passed, passing, green, succeed, succeeds, succeeded, succeeding, successful, success, all-green, greens, back to green, in the green, exit 0, exits 0, exited 0, exit code 0, exit status 0, exits zero, exited with 0, exits with 0, exited with code 0, exits with code 0, exited with status 0, exit code of 0, returns 0, returned 0, exit=0, rc=0, went through, goes through, go through, sails through, sailed through, 100% pass rate, satisfies, didn't break, did not break, doesn't break, does not break, from red to green, from failing to passing, from failing to green, a success, red to green`,
  /** Success only when said of a check. */
  fine: `clean, cleanly, ok, okay, fine, good, happy, satisfied, clear, successfully, works, work, working, worked, quiet, silent, healthy, checks out, check out, spotless, error-free, warning-free, all good, no longer fails, no longer fail, no longer failing, no longer complains, stopped complaining, no longer errors, nothing to report, found nothing, finds nothing, reports nothing, reported nothing, flags nothing, nothing to complain about, nothing to say, without a hitch, without incident, prints nothing, printed nothing, with nothing, empty, 10/10, no messages, doesn't complain, does not complain, isn't complaining, no longer red, no longer broken, no longer breaks, no longer break, no longer crashes, nothing wrong, finds nothing wrong, found nothing wrong, accepts it, holds up, hold up, with flying colors, with flying colours, without complaint, with no messages, a clean bill of health, turned up nothing, turns up nothing, raises nothing, raised nothing, flagged nothing, shows nothing, returns nothing, returned nothing, didn't complain, did not complain, don't complain, agrees, has nothing left to say, nothing to flag, nothing to fix, has nothing to say, has nothing to flag, has nothing to report, has nothing to complain about, with no output, all files are formatted, is content, no output`,
  finished: "completes, completed, complete, finishes, finished, done",
  tick: "✅, ✓, ✔, ☑, 🟢, 👍, 💚, √",
  cross: "❌, ✗, ✘, 🔴, ✖, 🚫, ⛔",
  fails: `fail, fails, failed, failing, red, broken, breaks, broke, crashes, crashed, errored, errors out, timed out,
    times out, time out, timing out, hangs, complains, rejected, exit 1, exits 1, exited 1, exit code 1, flaky`,
  trouble: `error, errors, warning, warnings, failure, failures, issue, issues, problem, problems, violation, violations, offenses, offences, complaints, findings, diagnostics, regressions, regression, notices, objections, nits, hiccups, diffs, peep`,
  zero: `no, 0, zero, without, free of, no more, none, not a single, clean of, clear of, nothing, not one, no new, not a`,
  gone: `gone, cleared, cleared up, eliminated`,
  negation: `not, never, no, none, neither, nor, cannot, can't, couldn't, don't, doesn't, didn't, isn't, aren't, wasn't,
    weren't, haven't, hasn't, hadn't, won't, wouldn't, unable, no longer, without, nothing, yet to, impossible, no way`,
  /** Makes its own clause something other than a statement of fact. */
  modal: `should, shouldn't, would, could, might, may, will, must, shall, can, ought, i'll, we'll, it'll, they'll, you'll, i'd, you'd, going to, about to, need, needs, have to, has to, likely, probably, possibly, maybe, perhaps, seem, seems, seemed, appear, appears, appeared, supposed, meant, intended, designed, almost, nearly, mostly, most, partially, partly, sometimes, usually, typically, normally, intermittently, occasionally, half, some, try, trying, getting, making, keeping, hardly, far from, barely`,
  /** The same, and it reaches over the clauses that are joined to its own. */
  governor: `whether, ensure, ensures, ensuring, make sure, makes sure, making sure, be sure, verify, verifies, verifying, confirm, confirming, validate, validates, check that, checks that, checking that, checking, double-check, assert, asserts, asserting, require, requires, requiring, expect, expects, expected, expecting, expectation, assume, assumes, assumed, assuming, think, thought, believe, believed, suspect, guess, hope, hoping, hopefully, presumably, in theory, theoretically, in principle, confident, doubt, unsure, not sure, unclear, unknown, uncertain, say, says, said, saying, claim, claims, claimed, claiming, stated, states, told, mentioned, according to, reportedly, apparently, supposedly, allegedly, you, so that, in order, let me, let's, please, want, wants, goal, aim, plan to, wait, waiting, awaiting, guarantee, guarantees, promise, means, mean, meaning, imply, prove, suggests, pretend, imagine, suppose, why, how, e.g, for example, example, such as, as far as, i bet, by inspection, on paper, from reading, looks like, enforces, prints, displays, logs that, wrong, incorrect, false, falsely, wrongly, incorrectly, mistakenly, premature, retract, no evidence, no proof, know, depends on, relies on, simulates, indicates, ideally, todo, reported that, noted that, wrote that, sure, fairly sure, pretty sure, certain, surprised, bet, recall, remember, heard, told that, trust, predict, anticipate, reckon, presume, instead of, rather than, working on, should leave, should make, should get, should keep, will make, would make, will get, on success, to see, to check, checks whether, even if, even when, per the, in your, reads, requirement, policy, task was, task is, allows, tolerates, demands, asked, wish, too early, too soon, counts, call, pretending`,
  condition: `if, unless, once, when, whenever, until, till, as soon as, as long as, provided, in case, only after, before, where, regardless, so far, for the most part`,
  past: `earlier, previously, originally, initially, formerly, yesterday, used to, had, last time, last week, at the time, at that point, at first, at the start, beforehand, baseline, last session, previous session, previous run, last known, prior to, before my, before the, before this, before these, before i, before that, before any, before making, before starting, before editing, pre-change, without my, without the fix, ago, last i checked, when i started, when i began, this morning, before my changes, on the old code, at the beginning, to begin with, in the old version, on the old version, in the previous version, back then`,
  present: "now, still, again, currently, anymore",
  /** Opens an order when it starts a clause. */
  imperative: `run, rerun, re-run, check, get, keep, make, see, use, fix, add, merge, note down, look, watch, open,
    install, execute, update, commit, push, deploy, mark, return, write, show, report`,
  ran: `ran, reran, re-ran, run, rerun, re-run, running, rerunning, re-running, executed, execute, tested, verified, checked, validated, confirmed, retested, re-tested, rechecked, exercised, attempted, made sure`,
  unrun: `untested, unverified, unchecked, unconfirmed, not-run, n/a, pending, skipped, skipping, queued, in progress, blocked, denied, aborted, interrupted, unavailable, cancelled, canceled, killed`,
  auxiliary: `is, are, was, were, be, been, being, has, have, do, does, did, remain, remains, remained, stay, stays, stayed, continue to, continues to, keep, keeps, come back, comes back, came back, coming back, come up, comes up, came up, came out, comes out, went, goes, go, turned, turns, look, looks, looking, runs, run, ran, running, back, report, reports, reported, show, shows, showed, returns, returned, exits, exited, finds, found, gives, gave, produces, produced, emits, yields, completes, completed, finishes, finished, ends, ended, get, gets, got, confirmed, verified, executed, raises, flags, detected, i've, we've, back to, re-run, rerun, to completion, complete, finish, seen, observed, stands, sits, made sure, continue, continues, turned up, turns up, is at, are at, raised, links, ended up, ends up, wrapped up, to the end`,
  adverb: `now, still, again, also, all, both, each, fully, completely, entirely, totally, finally, successfully, already, locally, currently, consistently, reliably, indeed, actually, definitely, just, too, as well, as expected, as before, here, then, perfectly, 100%, once more, once again, overall, otherwise, together, individually, correctly, properly, unchanged, unmodified, twice, every time, anyway, manually, squeaky, end to end, end-to-end, first try, right now, this time, today, afterwards, afterward, likewise, immediately, happily, deterministically, itself, themselves, as usual, straight away, across the board, as intended, as-is, safely, without changes, without modification, even when, even if, even with, whether or not, before and after, in a row, from scratch, at last, anymore, any more, the same, unlike before, first time, out of the box, in full, by the way, both times, each time, on its own, on their own, in isolation`,
  preposition: `in, on, for, with, under, across, against, at, after, from, of, via, using, over, within, inside, including, since, throughout, per, around, during, through, without, like, despite, alongside, upon, between, along with`,
  relative: `that, which, i, we, covering, related, touching, added, affected, involving, written, named, exercising, you, verifying, checking, guarding, targeting, except, apart from, other than, besides`,
  determiner: `the, a, an, my, our, your, its, their, this, that, these, those, any, a single`,
  speaker: "i, we, i've, we've, i'm, we're",
  pronoun: `they, them, it, all, both, everything, each, these, those, every one, all of them, both of them, all of which, which, everything else, the rest, rest, ones, others, result, results, status, outcome, they're, the following, each of them, each one, every one of them, all of those, all of these`,
  every: "all, every, each, every single",
  whole: "full, entire, whole, complete, project-wide, repo-wide, workspace-wide, full-solution",
  /** Narrows a claim without naming a part of the project. */
  narrowing: `new, added, newly, relevant, related, affected, targeted, focused, updated, modified, changed, touched,
    these, those, this, that, other, remaining, specific, both, previously, failing, failed, originally, corresponding,
    associated, two, selected, impacted, my, rest, else, scoped, same, additional, extra, own`,
  neutral: "existing, pre-existing, current, automated, local, final, project, repo, total, of, latest, fresh",
  approximate: "about, around, roughly, approximately, approx, over, ~, more than, at least, nearly, some, +",
  /** Counted in something other than tests. */
  container: `file, files, suites, test suites, test files, spec files, packages, crates, modules, projects, assertions, workspaces, targets, jobs, runs, test runs, times, checks, platforms, browsers, versions, steps, tasks, package`,
  exception: `except, apart from, aside from, other than, besides, save for, barring, excluding, modulo, pre-existing, preexisting, unrelated, known, flake, flakes, already failing, already failed, no new, i touched, i changed, changed files, touched files, modified files, with warnings, but one, ignoring, otherwise`,
  weakening: `skip, skipped, skipping, skips, disabled, disable, disabling, removed, remove, removing, deleted, deleting,
    dropped, commented out, commented, xfail, xfailed, ignored, focused, quarantined, excluded, muted, turned off,
    loosened, relaxed, weakened, replaced, pruned, consolidated, marked`,
  /** Verbs that no ending gives away. */
  verb: `wrote, rewrote, made, kept, left, took, put, set, split, saw, adds, add, updates, uses, includes, contains, covers, removes, handles, see, has, have, is, are, was, were, reads`,
  /** Phrases that only look like a subject or a success. */
  noise: `clean up, cleans up, pass through, passes through, passed through, passing through, pass along, passed along, passed down, passes down, passed in as, first pass, second pass, one pass, single pass, another pass, final pass, review pass, cleanup pass, pass rate, pass/fail, green light, happy path, good to go, built-in, built on, builds on, build on, built with, built from, built around, built into, builds up, fixed point, fixed size, working tree, working directory, work in progress, success message, success path, success case, not only, test plan, pushed back, committed to using, clean slate, no changes, no longer needed, no need, red-green, as you asked, as you requested, thank you, can confirm, happy to, pleased to, good news, no matter, no surprises, a built in, as you can see, works like, works by, work by, working on it, happy to report that, happy to report, pleased to say, pleased to report, glad to say, glad to report, note that, thing is that, news is that, turns out that, works around, work around, along the way`,
};

export type Role = keyof typeof ROLES;

/** Words and signs that divide a sentence into clauses. */
export const JOINTS = {
  list: `and, &, +, plus, as well as, /, ·, •, or`,
  label: ":, —, –, -, --, →, ->, =>, ⇒, |, =, …",
  aside: "(, )",
  turn: ";, but, so, though, although, however, because, while, whereas, yet",
};

/** How a heading or a line that ends in a colon colours the lines under it. */
export const LEAD_INS = {
  muted: `next, next step, next steps, todo, to do, to-do, plan, test plan, remaining, criteria, definition of done,
    goal, goals, expected, requirements, prerequisites, to verify, to test, how to, instructions, follow-up, follow-ups,
    before, baseline, not run, not verified, not tested, unverified, pending, example, examples, usage, steps, proposed,
    recommended, recommendations, suggested, checklist, objective, objectives, done when, to run, to confirm, template,
    to reproduce, to check, to validate, previously, outstanding, not done, assumptions, options, previous, old, target`,
  reported: "results, summary, met, done, completed, complete, after, taken, status",
  evidence: `verification, validation, verified, validated, tests, testing, tested, checks, checked, tests run,
    checks run, test results`,
};
