// A connection to the server that notices when it is dead, and comes back by itself.

const BEAT = 400; // the server is never silent for longer
const SILENCE = 3 * BEAT;
const LONG_SILENCE = 1800; // a beat, a stall of 300 in power save and a resend of 900, with room
const STALL = 100; // a message this late shows that the link stalls
const STALL_REMEMBERED = 60000;
const RETRY = 250;
const PATIENCE = 1300;
const LONGEST_PROBE = 6400; // so five wait at most, and a browser has six connections to a server
const AFTER_A_REFUSAL = 3000;
const REFUSED = 1008;
const TOO_LONG = 1009;

/**
 * @param {string} page @param {(told: Told) => void} heard @param {(why: string) => void} lost
 * @param {(beat: number) => object | null} [echoOf] what to answer to a beat of the box
 */
export function connect(page, heard, lost, echoOf) {
  /** @type {WebSocket | null} */
  let socket = null;
  /** @type {Map<number, (error: string | null) => void>} */
  const unanswered = new Map();
  /** @type {Set<AbortController>} */
  const probes = new Set();
  let [timer, sent, roundTrip, heardAt] = [0, 0, 0, 0];
  let [stalledAt, midRound] = [-Infinity, false];

  /** @param {number} wait @param {() => void} next */
  function within(wait, next) {
    clearTimeout(timer);
    timer = setTimeout(next, wait);
  }

  function stopProbing() {
    for (const probe of probes) probe.abort();
    probes.clear();
  }

  function drop(why = "") {
    stopProbing();
    if (socket) {
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
      socket = null;
    }
    for (const answer of unanswered.values()) answer(why || "The connection was lost. Try again.");
    unanswered.clear();
    lost(why);
    within(why ? AFTER_A_REFUSAL : RETRY, open);
  }

  function startAfresh() {
    drop();
    open();
  }

  /** Wait longer where a drop would cost a press, and on a link that is slow or stalls. */
  function awaitTheNextMessage() {
    const now = performance.now();
    if (heardAt && now - heardAt > BEAT + STALL) stalledAt = now;
    heardAt = now;
    const lenient = midRound || now - stalledAt < STALL_REMEMBERED;
    within((lenient ? LONG_SILENCE : SILENCE) + roundTrip, startAfresh);
  }

  /** @param {MessageEvent<string>} event */
  function receive(event) {
    const message = JSON.parse(event.data);
    const echo = "beat" in message && echoOf?.(message.beat);
    if (echo) tell(echo);
    if ("table" in message) midRound = Boolean(message.table?.sand_runs || message.you?.racing);
    awaitTheNextMessage();
    if ("table" in message) heard(message);
    for (const { number, error } of message.replies ?? []) {
      unanswered.get(number)?.(error);
      unanswered.delete(number);
    }
  }

  // Browsers wait longer and longer after each WebSocket that fails, but not after a fetch.
  // A probe that is overdue may be slow or lost, so it runs on beside the next.
  async function open() {
    const [probe, began] = [new AbortController(), performance.now()];
    probes.add(probe);
    setTimeout(() => probes.delete(probe) && probe.abort(), LONGEST_PROBE);
    within(PATIENCE, () => {
      lost("");
      open();
    });
    const { signal } = probe;
    const reached = await fetch("/api/games", { signal, cache: "no-store" }).catch(() => null);
    if (!probes.delete(probe)) return;
    if (!reached?.ok) return drop();
    stopProbing();
    roundTrip = performance.now() - began;
    openTheSocket();
  }

  function openTheSocket() {
    const began = performance.now();
    heardAt = 0;
    within(2 * PATIENCE + 3 * roundTrip, drop);
    socket = new WebSocket(`ws://${location.host}/socket/${page}`);
    socket.onopen = () => {
      roundTrip = Math.min(roundTrip, performance.now() - began); // the probe may have been resent
    };
    socket.onmessage = receive;
    socket.onclose = ({ code, reason }) =>
      drop(code === REFUSED ? reason : code === TOO_LONG ? "That is too long." : "");
  }

  // After a screen lock, a socket can look open and be dead.
  function wake() {
    if (document.hidden) return;
    if (socket) within(SILENCE / 2 + 2 * roundTrip, startAfresh);
    else open();
  }

  document.addEventListener("visibilitychange", wake);
  addEventListener("pageshow", (event) => event.persisted && wake());
  addEventListener("online", wake);
  addEventListener("offline", () => drop());
  open();

  /** Send what needs no answer, and return whether it went. @param {object} command */
  function tell(command, /** @type {number | null} */ number = null) {
    if (socket?.readyState !== WebSocket.OPEN) return false;
    socket.send(JSON.stringify({ number, command }));
    return true;
  }

  /** Resolves to why it was refused, or to null.
   * @param {object} command @returns {Promise<string | null>} */
  function order(command) {
    return new Promise((answer) => {
      if (tell(command, ++sent)) unanswered.set(sent, answer);
      else answer("The connection was lost. Try again.");
    });
  }

  return { order, tell };
}
