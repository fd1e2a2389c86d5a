// What the whole page shares: the learner's work, the Python that runs it, and where they are.
import { course } from "./course";
import { Python } from "./python";
import { Work } from "./work";

export const work = new Work(course.format, course.shipped);
export const python = new Python(work);
/** `wasGreen` is about this stay on the kata. */
export const current = { kata: course.katas[0], wasGreen: false, onMove: () => {} };
