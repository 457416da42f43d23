// What companion/games/race/browser.py and the race's secrets give.

type Space = "forward" | "back" | "sun" | "lightning" | "deflated";

interface Flight {
  balloon: number;
  die: number;
  before: number[];
  after: number[];
  landed: number;
  again: boolean;
  bumped: number | null;
  bumped_to: number;
}

interface RaceView extends Summary {
  turn: string | null;
  positions: Record<string, number>;
  places: string[][];
  rules: "great" | "himmel";
  track: Space[];
  balloons: string[];
  colours: number[][];
  computers: string[];
  flown: number;
  last: { player: string; flight: Flight } | null;
  die: number | null;
  choices: Flight[];
  cards: Record<string, string[]> | null;
  progress: Record<string, number[]> | null;
}

type RaceContext = Context<RaceView, { card?: string[] }>;
