/** Commands that run no check and change no file, known by their first words alone. */
export const PRINT_FILES = ["cat", "head", "tail", "nl", "sed -n"];
export const LOOK_AROUND = [
  ..."ls grep rg wc pwd tree cd echo find sort uniq cut which stat du jq diff".split(" "),
  ..."status diff log show grep blame ls-files rev-parse".split(" ").map((subcommand) => `git ${subcommand}`),
];

/** The options by which one of those starts another program. */
export const STARTING_OPTIONS = [" -exec", " -ok", " --pre "];
