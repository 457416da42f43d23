// What the server sends, and what a game's view.js is given. Only the type checker reads this.

type Props = Record<string, unknown>;
type Child = Drawn | string | number | null | undefined | false | Child[];

interface Drawn {
  tag: string;
  props: Props;
  children: (Drawn | string)[];
}

interface Summary {
  game: string;
  over: boolean;
  winners: string[];
}

interface Seat {
  seat: number;
  name: string;
  named: boolean;
  playing: boolean;
  phone: boolean;
}

interface Table {
  screen: string;
  seconds_left: number | null;
  sand_runs: boolean;
  hourglass: number;
  faults: string[];
  language: string;
  address: string;
  seats: Seat[];
  /** Who sits where now. It differs from `seats` once people move while a result is up. */
  places: Seat[];
  title: string | null;
  scores: Record<string, number> | null;
  view: Summary | null;
}

interface Setting {
  key: string;
  label: string;
  value: unknown;
  names: [unknown, string][];
  fixed: boolean;
}

interface FileKind {
  folder: string;
  noun: string;
  heading: string;
  suffixes: string[];
  names: string[];
}

interface You {
  seat: number | null;
  asking: number | null;
  waiting: boolean;
  stamp: string;
  /** Of this phone's person: "" if they have given none, and null if it has no person. */
  name: string | null;
  former_names: string[];
  note: string;
  player: string | null;
  secrets: object;
  can: string[];
  roster: string[];
  signed_in: number[];
  settings: Setting[];
  files: FileKind[];
  /** Changes with what History and Stats would show, and is null while the box is busy. */
  history_mark: string | null;
  game_id: string | null;
}

interface Face {
  ring: number[][];
  lamps: [boolean, boolean];
  tone: number;
  oled: string | null;
  text: string;
  dim: boolean;
  buttons: string[];
  typing: boolean;
}

interface Told {
  table: Table | null;
  you: You | null;
  face?: Face | null;
  age: number;
}

interface Context<View = Summary, Secrets = object> {
  table: Table;
  view: View;
  you: You;
  secrets: Secrets;
  face: Face | null;
  game: GamePages;
  secondsLeft: number;
  /** Resolves to whether the box did it. A refusal is shown to the user. */
  send(command: object): Promise<boolean>;
  /** Resolves to why the box refused, or to null. Nothing is shown. */
  request(command: object): Promise<string | null>;
  act(name: string): Promise<boolean>;
  redraw(): void;
}

interface GamePages {
  tv?(context: Context): Child;
  phone?(context: Context): Child;
  host?(context: Context): Child;
  latecomer?(context: Context): string;
  speech?(context: Context): string;
  drawn?(root: HTMLElement, context: Context): void;
}
