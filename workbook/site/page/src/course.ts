// The course, as far as it can be shown without Python.
import type { Course, Kata } from "./contents";

export const course: Course = JSON.parse(document.getElementById("course-json")?.textContent ?? "");

/** By the kata's number, as far as Python has told. */
export const done: Record<number, boolean> = {};

export function kataNumbered(number: string): Kata | undefined {
  return course.katas.find((kata) => kata.number === Number(number));
}
