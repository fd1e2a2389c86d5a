// Takes in a ZIP of work, and opens the kata that it was on.
import { showAnswer, showWhenReady, troubleOf } from "./answers";
import { course } from "./course";
import { resume } from "./doing";
import { page, part } from "./elements";
import type { Answer } from "./messages";
import { python } from "./state";

const chooser = part<HTMLInputElement>("chosen");

export function chooseWork() {
  chooser.click();
}

chooser.onchange = () => {
  const file = chooser.files?.[0];
  if (file) showWhenReady(bring(file));
  chooser.value = ""; // so that the same file can be chosen again
};

/** Gives the refusal, if there is one that is still to be shown. */
async function bring(file: File) {
  const answer = await upload(file).catch(troubleOf);
  if (!answer) return null;
  if ("files" in answer && answer.files.size > 0) {
    resume();
    showAnswer(answer);
    return null;
  }
  if (!page.workbook.hidden) return answer;
  part("not-brought").innerHTML = answer.html;
  return null;
}

async function upload(file: File): Promise<Answer | null> {
  if (file.size > course.mostUploadMb * 1e6) {
    throw new Error(
      `${file.name} is too big: work may take ${course.mostUploadMb} MB. Nothing was changed. ` +
        'To bring work from a terminal, run "kata export" there, and upload the ZIP that it makes.',
    );
  }
  const path = `/tmp/${file.name.replace(/[^\w.-]+/g, "_").slice(-100)}`;
  const content = new Map([[path, new Uint8Array(await file.arrayBuffer())]]);
  return python.ask({ upload: path }, undefined, content);
}
