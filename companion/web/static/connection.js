// A connection to the server that notices when it is dead, and comes back by itself.

const SILENCE = 1200; // three of the server's beats
const RETRY = 250;
const PATIENCE = 1300;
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
  let [timer, attempt, sent] = [0, 0, 0];

  /** @param {number} wait @param {() => void} next */
  function within(wait, next) {
    clearTimeout(timer);
    timer = setTimeout(next, wait);
  }

  function drop(why = "") {
    attempt += 1;
    if (socket) {
      socket.onmessage = socket.onclose = null;
      socket.close();
      socket = null;
    }
    for (const answer of unanswered.values()) answer(why || "The connection was lost. Try again.");
    unanswered.clear();
    lost(why);
    within(why ? AFTER_A_REFUSAL : RETRY, open);
  }

  /** @param {MessageEvent<string>} event */
  function receive(event) {
    within(SILENCE, drop);
    const message = JSON.parse(event.data);
    const echo = "beat" in message && echoOf?.(message.beat);
    if (echo) tell(echo);
    if ("table" in message) heard(message);
    for (const { number, error } of message.replies ?? []) {
      unanswered.get(number)?.(error);
      unanswered.delete(number);
    }
  }

  // Browsers wait longer and longer after each WebSocket that fails, but not after a fetch.
  async function open() {
    const mine = ++attempt;
    const probe = new AbortController();
    within(PATIENCE, () => probe.abort());
    const reached = await fetch("/api/games", { signal: probe.signal }).catch(() => null);
    if (mine !== attempt) return;
    if (!reached?.ok) return drop();
    within(2 * PATIENCE, drop);
    socket = new WebSocket(`ws://${location.host}/socket/${page}`);
    socket.onmessage = receive;
    socket.onclose = ({ code, reason }) =>
      drop(code === REFUSED ? reason : code === TOO_LONG ? "That is too long." : "");
  }

  // After a screen lock, a socket can look open and be dead.
  function wake() {
    if (document.hidden) return;
    if (socket) within(SILENCE / 2, drop);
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
