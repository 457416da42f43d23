// A connection to the server that notices when it is dead, and comes back by itself.

const SILENCE = 1200; // three of the server's beats
const RETRY = 250;
const PATIENCE = 1300;
const AFTER_A_REFUSAL = 3000;
const REFUSED = 1008;
const TOO_LONG = 1009;

/**
 * Returns a function that sends a command, and resolves to why it was refused or to null.
 * @param {string} page @param {(told: Told) => void} heard @param {(why: string) => void} lost
 */
export function connect(page, heard, lost) {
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

  /** @param {object} command @returns {Promise<string | null>} */
  return (command) =>
    new Promise((answer) => {
      if (socket?.readyState !== WebSocket.OPEN)
        return answer("The connection was lost. Try again.");
      unanswered.set(++sent, answer);
      socket.send(JSON.stringify({ number: sent, command }));
    });
}
