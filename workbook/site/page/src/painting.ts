// Paints a frame of the sample, in the colours of solutions/sample. The rules stay in Python.
import type { Frame } from "./messages";

const WIDTH = 1120;
const HEIGHT = 550;
const GROUND_Y = 410;
const RUNNER_X = 220;
const RUNNER_SIZE = 48;

const NIGHT = "#171330";
const DIM = "#3a3266";
const PALE = "#c3b9ec";
const GOLD = "#ffd166";
const MINT = "#5ff0c8";
const RED = "#ff5d7d";

function colourFor(updates: number) {
  if (updates === 1) return MINT;
  return updates <= 3 ? GOLD : RED;
}

export function paint(pen: CanvasRenderingContext2D, frame: Frame) {
  const [distance, height, turnDegrees] = frame.pose;
  const box = (
    colour: string | CanvasGradient,
    ...area: [number, number, number, number, number?]
  ) => {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.roundRect(...area);
    pen.fill();
  };
  const hills = (scroll: number, tall: number, colour: string) => {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.moveTo(0, GROUND_Y);
    for (let x = 0; x <= WIDTH; x += 14) {
      const ridge = 32 * Math.sin((x + scroll) / 150) + 14 * Math.sin((x + scroll) / 61);
      pen.lineTo(x, GROUND_Y - tall - ridge);
    }
    pen.lineTo(WIDTH, GROUND_Y);
    pen.fill();
  };

  const sky = pen.createLinearGradient(0, 60, 0, GROUND_Y);
  sky.addColorStop(0, "#231a52");
  sky.addColorStop(1, "#ff7f78");
  box(sky, 0, 0, WIDTH, GROUND_Y);
  box("#ffdfae", 742, 217, 156, 156, 78);
  hills(distance * 0.1, 105, "#8a4585");
  hills(distance * 0.3 + 900, 55, "#4d2c6b");
  box(NIGHT, 0, GROUND_Y, WIDTH, HEIGHT - GROUND_Y);
  box(DIM, 0, GROUND_Y, WIDTH, 20);
  for (let x = -(distance % 140); x < WIDTH; x += 140) box(PALE, x, GROUND_Y + 7, 50, 6, 3);
  for (const [left, wide, tall] of frame.obstacles) {
    box(GOLD, RUNNER_X + left - distance, GROUND_Y - tall, wide, tall, 6);
  }

  const half = RUNNER_SIZE / 2;
  pen.translate(RUNNER_X + half, GROUND_Y - height - half);
  pen.rotate((turnDegrees * Math.PI) / 180);
  box(frame.crashed ? RED : MINT, -half, -half, RUNNER_SIZE, RUNNER_SIZE, 12);
  for (const x of [-5, 11]) box(NIGHT, x, -10, 8, 8, 4);
  box(NIGHT, 0, 8, 13, 4, 2);
  pen.resetTransform();

  frame.recent.forEach((count, index) => {
    const x = 106 + index * 19;
    box(PALE, x, 524, 15, 3);
    for (let block = 1; block <= Math.min(count, 4); block++) {
      box(colourFor(count), x, 524 - block * 19, 15, 15);
    }
  });
}
