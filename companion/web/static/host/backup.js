// The host's section for backups.

import { h } from "../kit/dom.js";
import { say } from "../kit/words.js";
import { call, filePicker, outcome, report, section } from "./api.js";

const LARGEST_MB = 100;

/** @param {Context} context */
export function backup(context) {
  async function download() {
    const response = await call(context, "backup", "/api/backup");
    if (!response) return;
    const link = document.createElement("a");
    link.href = URL.createObjectURL(await response.blob());
    link.download = /"(.+)"/.exec(response.headers.get("content-disposition") ?? "")?.[1] ?? "";
    link.click();
  }
  /** @param {File} body */
  async function bringIn(body) {
    if (body.size > LARGEST_MB << 20) {
      const text = say("That is too large. The limit is {n} MB.", { n: LARGEST_MB });
      return report(context, "import", text, { failed: true });
    }
    const response = await call(context, "import", "/api/import", { method: "POST", body });
    if (!response) return;
    report(context, "import", `${say("Imported.")}\n${await response.text()}`);
  }
  return section(
    "backup",
    say("Backup"),
    h(
      "p",
      {},
      say(
        "A backup holds all games and names, and the settings changed here or with the dial. Importing one adds its games, and removes nothing.",
      ),
    ),
    h("button", { onclick: download }, say("Download a backup")),
    outcome("backup"),
    filePicker(say("Import a backup"), bringIn),
    outcome("import"),
  );
}
