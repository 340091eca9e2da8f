// Learn: step through the textbook recursion of either exercise, forwards and back.

import { Address } from "./address.js";
import { Task } from "./api.js";
import { Board } from "./board.js";
import { button, card, CommandCard, enable, heading, onShortcut, Verdict } from "./controls.js";
import { box, fill, html, icon } from "./dom.js";
import { Form } from "./form.js";
import { SAMPLE_GRID } from "./grid.js";
import { climbExercise } from "./learn-climb.js";
import { toursExercise } from "./learn-tours.js";
import { CodeListing, figureList, savingBars, stackRows } from "./lesson.js";
import { counted, grouped, sentence } from "./text.js";

/** @import { Exercise, Frame } from "./lesson.js" */

const DEFAULTS = { exercise: "tours", size: "5", from: "2,0", grid: SAMPLE_GRID, step: "0", speed: "3" };
/** Steps a second. */
const SPEEDS = [0.5, 1, 2, 3, 5, 10, 20, 50, 100, 300, 1e3, 1e4, 1e5, 1e6, 1e7];

/** @param {AbortSignal} closed */
export function learn(closed) {
  return new Learn(closed).elements;
}

export class Learn {
  /** The step last asked for, which the frame on show may still lag behind. */
  #step = 0;
  #lastStep = Infinity;
  #playing = false;
  #board = new Board("Board", (cell) => {
    if (this.values.exercise === "tours" && `${cell}` !== this.values.from) this.#change({ from: `${cell}` });
  });
  #verdict = new Verdict();
  #command = new CommandCard();
  #code = new CodeListing();
  #stack = html("ol", { class: "stack-frames", tabindex: 0, "aria-label": "Calls, innermost first" });
  #parameters = html("code", { class: "note" });
  #figures = html("dl", { class: "figures" });
  #savings = box("stack");
  #scrubber = html("input", { type: "range", min: 0, max: 0, "aria-label": "Place in the search" });
  #speed = html("input", { type: "range", id: "speed", min: 0, max: SPEEDS.length - 1 });
  #speedLabel = html("label", { for: "speed" });
  #first = button("Go to the start", () => this.#goTo(0), { icon: "first", iconOnly: true });
  #back = button("Step back", () => this.#goTo(this.#step - 1), { icon: "back", iconOnly: true });
  #play = button("Play", () => this.#togglePlay(), { icon: "play", look: "primary" });
  #forward = button("Step forward", () => this.#goTo(this.#step + 1), { icon: "forward", iconOnly: true });
  #last = button("Go to the end", () => this.#goTo(this.#lastStep), { icon: "last", iconOnly: true });

  /** @param {AbortSignal} closed */
  constructor(closed) {
    this.address = new Address("learn", DEFAULTS, closed);
    /** @type {typeof DEFAULTS} */
    this.values = this.address.values;
    /** @type {Form<typeof DEFAULTS>} */
    this.form = new Form(this.values, (changes) => this.#change(changes));
    const report = this.#verdict.reporter(this.form);
    this.moving = new Task(closed, (refusal) => {
      this.#setPlaying(false);
      report(refusal);
    });
    this.counting = new Task(closed, ({ message, field }) =>
      fill(this.#savings, html("p", { class: "note" }, field ? "" : sentence(message))),
    );
    /** @type {Record<string, Exercise>} */
    this.exercises = { tours: toursExercise(this), climb: climbExercise(this) };
    const exercises = Object.values(this.exercises);
    const tabs = this.form.choice("exercise", "Exercise", [
      ["tours", "Knight's tours"],
      ["climb", "Most increasing moves"],
    ]);
    this.elements = [
      heading("Learn", "Watch the textbook recursion, one step at a time."),
      box(
        "columns lesson",
        box(
          "stage card",
          box("tabs", tabs),
          this.#verdict.element,
          this.#board.element,
          this.#scrubber,
          box("row centred", this.#first, this.#back, this.#play, this.#forward, this.#last),
          box("speed", this.#speedLabel, this.#speed),
          ...exercises.map(({ jumps }) => jumps),
        ),
        box(
          "side",
          card("The code", this.#code.element),
          box(
            "pair",
            card("Call stack", this.#parameters, this.#stack),
            card("Work", this.#figures, this.#savings),
          ),
          box("pair", card("Input", ...exercises.map(({ fields }) => fields)), this.#command.element),
        ),
      ),
    ];
    this.#scrubber.addEventListener("input", () => this.#goTo(this.#scrubber.valueAsNumber));
    this.#speed.addEventListener("input", () => this.#setSpeed(SPEEDS[this.#speed.valueAsNumber]));
    onShortcut(closed, ({ key, altKey, metaKey }) => {
      const change = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (change && !altKey && !metaKey) this.#goTo(this.#step + change);
    });
    this.#setSpeed(Number(this.values.speed));
    this.#begin();
  }

  /**
   * Stops playing, and shows the frame that `find` gives.
   * @param {(step: number, signal: AbortSignal) => Promise<Frame>} find is given the present step
   */
  seek(find) {
    this.#setPlaying(false);
    if (!this.form.refresh()) return this.#verdict.sayInvalid();
    this.moving.start(async (signal) => {
      const slow = setTimeout(
        () => signal.aborted || this.#verdict.say("working", "Running the search…"),
        300,
      );
      try {
        const frame = await find(this.#step, signal);
        await this.#code.load(this.#exercise().source, signal);
        signal.throwIfAborted();
        this.#show(frame);
      } finally {
        clearTimeout(slow);
      }
    });
  }

  #exercise() {
    return this.exercises[this.values.exercise];
  }

  /** @param {Partial<typeof DEFAULTS>} changes */
  #change(changes) {
    this.address.set({ ...changes, step: "0" });
    this.#begin();
  }

  #begin() {
    const exercise = this.#exercise();
    for (const each of Object.values(this.exercises))
      each.fields.hidden = each.jumps.hidden = each !== exercise;
    this.#command.show(exercise.command(), "Prints the same search, a line for each step.");
    fill(this.#parameters, exercise.parameters);
    this.#lastStep = Infinity;
    this.moving.stop();
    this.counting.stop();
    fill(this.#savings);
    this.#goTo(/^\d{1,15}$/.test(this.values.step) ? Number(this.values.step) : 0);
    if (!this.form.refresh()) return;
    this.counting.start(async (signal) => {
      fill(this.#savings, html("p", { class: "note" }, "Measuring the whole search…"));
      const totals = await exercise.totals(signal);
      this.#lastStep = Math.min(this.#lastStep, (totals.steps ?? Infinity) - 1);
      fill(this.#savings, ...savingBars(totals));
      this.#showPlace();
    });
  }

  /** @param {number} step */
  #goTo(step) {
    this.#step = Math.max(0, Math.min(step, this.#lastStep));
    this.seek(this.#exercise().frame);
  }

  #togglePlay() {
    if (this.#playing) return this.#goTo(this.#step);
    if (!this.form.refresh()) return;
    this.#setPlaying(true);
    this.moving.start(async (signal) => {
      const { frame } = this.#exercise();
      if (this.#step >= this.#lastStep) this.#show(await frame(0, signal));
      let [owed, then] = [1, performance.now()];
      while (this.#step < this.#lastStep) {
        await new Promise(requestAnimationFrame);
        signal.throwIfAborted();
        const now = performance.now();
        // A hidden tab gets no frames, and should not leap ahead when it returns.
        owed += (Math.min(now - then, 500) / 1000) * Number(this.values.speed);
        then = now;
        if (owed >= 1) this.#show(await frame(this.#step + Math.floor(owed), signal));
        owed %= 1;
      }
      this.#setPlaying(false);
    });
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    this.#playing = playing;
    fill(this.#play, icon(playing ? "pause" : "play"), playing ? "Pause" : "Play");
    // No screen reader could keep up.
    this.#verdict.element.ariaLive = playing ? "off" : "polite";
  }

  /** @param {number} wanted */
  #setSpeed(wanted) {
    const speed = SPEEDS.findLast((each) => each <= wanted) ?? SPEEDS[0];
    const words = speed < 1 ? "A step every 2 seconds" : `${counted(speed, "step")} a second`;
    this.#speed.valueAsNumber = SPEEDS.indexOf(speed);
    fill(this.#speedLabel, words);
    Object.assign(this.#speed, { ariaLabel: "Speed", ariaValueText: words });
    this.address.set({ speed: `${speed}` });
  }

  /** @param {Frame} frame */
  #show(frame) {
    this.#step = frame.step;
    if (frame.isLast) this.#lastStep = frame.step;
    this.address.set({ step: `${frame.step}` });
    this.#verdict.say(frame.tone, frame.headline, frame.detail);
    this.#board.draw(frame.scene);
    this.#code.point(frame.lines);
    fill(this.#stack, ...stackRows(frame.stack));
    fill(this.#figures, ...figureList(frame.figures));
    this.#showPlace();
  }

  #showPlace() {
    const hasEnd = Number.isFinite(this.#lastStep);
    this.#scrubber.disabled = !hasEnd;
    this.#scrubber.max = `${hasEnd ? this.#lastStep : 0}`;
    this.#scrubber.valueAsNumber = this.#step;
    this.#scrubber.ariaValueText = `Step ${grouped(this.#step)}`;
    enable(this.#first, this.#step > 0);
    enable(this.#back, this.#step > 0);
    enable(this.#forward, this.#step < this.#lastStep);
    enable(this.#last, hasEnd && this.#step < this.#lastStep);
  }
}
