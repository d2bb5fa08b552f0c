/** What a command's own text gives away about what it did. None of it is proof, so each use errs towards leaving things. */

/** Whether it is a word of the command, or part of a path there. */
export const names = (command: string, name: string): boolean => command.split(/[\s/'"<>|&;()=`]+/).includes(name)

/** Whether it may leave a process running when it returns. */
export const startsInBackground = (command: string): boolean =>
  /(?<![&>|<])&(?![&>])|\b(nohup|setsid|disown)\b/.test(command)

/** The words after each `git push`. */
export const pushesIn = (command: string): Array<Array<string>> =>
  Array.from(
    command.matchAll(/\bgit(?:\s+-[cC]\s+\S+|\s+--\S+)*\s+push\b([^;&|\n]*)/g),
    ([, rest = ""]) => rest.split(/[\s'"]+/).filter((word) => word !== "")
  ).filter((words) => !words.includes("--dry-run") && !words.includes("-n"))
