// All that the page's scripts say, in the page's language. A name in braces stands for a value.
/* global TRANSLATIONS */

import { learn, say } from "../../widgets/view/words.js";

learn(TRANSLATIONS);
export { say };
export const LANGUAGE = document.documentElement.lang;

export const WORDS = {
  // The page
  runAll: say("Run all cells"),
  download: say("Notebook with my answers"),
  downloadAll: say("Download all my notebooks"),
  load: say("Load my work"),
  print: say("Print"),
  printAnswers: say("Print with answers"),
  close: say("Close"),
  score: say("{right} of {count} right"),
  lost: say("Part of this page could not be fetched. Reload it: your answers are kept."),

  // A cell
  run: say("Run"),
  check: say("Check"),
  train: say("Train"),
  running: say("Running…"),
  stop: say("Stop"),
  hint: say("Hint"),
  nextHint: say("Next hint"),
  hintButton: say("the Hint button"),
  solution: say("Solution"),
  another: say("Another like this"),
  next: say("Next question"),
  review: say("Question {number} of {count}, from {lesson}"),
  nothingToReview: say(
    "There is nothing to review yet. Answer a question in any lesson, and come back.",
  ),
  undo: say("Undo my changes"),
  swap: say("Bring back my other version"),
  addCell: say("Add a cell"),
  removeCell: say("Remove this cell"),
  reallyRemove: say("Remove this cell and its code?"),
  editor: say("Python code. To leave, press Escape and then Tab."),
  leave: say("Escape and then Tab leaves the editor. Shift + Enter runs the cell."),
  edited: say("This is from before your last change. Run the cell again."),
  outdated: say("A cell above has changed since this was made."),
  unreadable: say(
    "That cannot be read as a number. Write it like 0.25, −3 or 1/4, and several like (1, 2).",
  ),
  stopped: say("Stopped. Your code is kept."),
  tooLong: say(
    "The code was stopped after {seconds} seconds. Does a loop never end? Your code is kept.",
  ),
  crashed: say("Python crashed, perhaps for lack of memory. Your code is kept."),
  package: say(
    "This cell needs {what}, which the browser's Python does not have. It runs in JupyterLab.",
  ),
  packageAbove: say(
    "This cell needs {name}, from a cell above that needs {what}. It runs in JupyterLab.",
  ),
  figure: say("The browser cannot draw with matplotlib's {what}. This cell runs in JupyterLab."),
  figureAbove: say(
    "This cell needs {name}, from a cell above that only matplotlib can draw. It runs in JupyterLab.",
  ),
  errorAbove: say("This cell needs {name}, from a cell above that stopped before it made it."),
  fails: say(
    "This cell needs something that the site does not have, such as a file. It runs in JupyterLab.",
  ),
  noDownloads: say("The browser cannot download that data set. This cell runs in JupyterLab."),
  noDownloadsAbove: say(
    "This cell needs {name}, from a data set that the browser cannot download.",
  ),
  stored: say("The lesson's stored output is below."),
  right: say("✓ Your answer was right."),
  wrong: say("✗ Your answer was not right yet."),

  // A lab
  live: say("Live"),
  notLive: say("The presets work. The rest needs Python."),
  noAnswer: say("Python is starting, or busy. The lab will catch up."),
  noLab: say("The cell shows no lab."),
  share: say("Share"),
  links: {
    lesson: say("A link to this lesson"),
    alone: say("The lab alone"),
    frame: say("For slides or a course page"),
  },
  copy: say("Copy"),
  copied: say("Copied"),
  refused: say("This link's settings were not used. {why}"),

  // Python
  fetching: say("Fetching Python: {loaded} of {total} MB"),
  fetchingMore: say("Fetching what this code needs: {loaded} of {total} MB"),
  starting: say("Starting Python…"),
  stalled: say("Nothing has arrived for {seconds} seconds. Is the connection lost?"),
  broken: say("Python could not be loaded. Your work is kept. ({why})"),
  unfetched: say("Part of what this code needs could not be fetched. Your code is kept. ({why})"),
  busy: say("Running cell {number} of {count}: {seconds} s"),
  tryAgain: say("Try again"),

  // Search
  noMatch: say("No page has all of these words."),
  found: say("Pages found: {count}."),

  // The reader's work
  refusing: say("This browser refuses to store your work. Download it before you leave this page."),
  forgetful: say(
    "This browser may delete your work, as Safari does after a week away. Download a copy.",
  ),
  notFetched: say("The notebook could not be fetched. Your answers are kept. ({why})"),
  loaded: say("Cells loaded: {taken}. Cells that keep this browser's own or newer work: {kept}."),
  notLoaded: say("{file} was not loaded: it is not one of this site's lessons, or a zip of them."),
  drop: say("Drop your own CSV or xlsx file here. It stays on this device."),
  choose: say("Choose a file"),
  remove: say("Remove"),
  tooLarge: say("{file} was not loaded: it is larger than {most} MB."),
};
