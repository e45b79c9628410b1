// Your rock-paper-scissors bot. Change choose(), then run:  node bot.js

function choose(mine, theirs) {
  // This is called once a round for each of your matches. Return "R", "P" or "S" (or "rock" and so on).
  // mine and theirs are both sides' throws so far in that match, oldest first, such as "RRPS".
  // In the first round both are "". Matches take turns, so go by these two and not by global variables.
  // If this crashes, you lose that round. Keep it quick: all your matches share one second a round.
  if (theirs === "") return "RPS"[Math.floor(Math.random() * 3)];
  const beats = { R: "P", P: "S", S: "R" };
  return beats[theirs[theirs.length - 1]]; // what beats their last throw
}

// The rest talks to the site. The address is your secret: whoever has it can play as you.
const ADDRESS = "YOUR ADDRESS";
const HEADERS = { "User-Agent": "rps-bot-node/1", "Content-Type": "application/x-www-form-urlencoded" };
const reported = new Set();
const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

function throwIn([mine, theirs]) {
  let place, problem;
  try {
    const choice = String(choose(mine, theirs)).trim();
    if (/^(r|p|s|rock|paper|scissors)$/i.test(choice)) return choice[0];
    [place, problem] = ["choose()", `it returned "${choice}", which is not R, P or S`];
  } catch (error) {
    const line = /^ +at (?!.*node:).*:(\d+):\d+\)?$/m.exec(error?.stack);
    [place, problem] = [line ? `line ${line[1]}` : "choose()", String(error)];
  }
  if (!reported.has(place)) console.log(`Problem in ${place}: ${problem}. You lose every round in which that happens.`);
  reported.add(place);
  return "?";
}

async function post(http, agent, form) {
  const options = { method: "POST", headers: HEADERS, agent, timeout: 5000 };
  const response = await new Promise((resolve, reject) => {
    const request = http.request(ADDRESS, options, resolve).on("error", reject);
    request.on("timeout", () => request.destroy(new Error("timed out"))).end(form);
  });
  let answer = "";
  for await (const piece of response) answer += piece;
  if (/(^|\n)(turn \S+|wait \S+|bye)\n$/.test(answer)) return answer.split("\n");
  throw new Error("it is busy, or something else answered");
}

async function ask(http, agent, form) {
  for (let tries = 1; ; tries++) {
    try {
      const lines = await post(http, agent, form);
      if (tries > 1) console.log("Connected again.");
      return lines;
    } catch (error) {
      const why = error.message || error.code;
      if (tries === 1) console.log(`Cannot reach ${new URL(ADDRESS).host}: ${why}. Trying again every second.`);
      await sleep(1000);
    }
  }
}

async function main() {
  const http = await import(ADDRESS.startsWith("https:") ? "node:https" : "node:http");
  const agent = new http.Agent({ keepAlive: true, autoSelectFamily: true });
  let matches = [];
  let form = "";
  while (form !== null) {
    for (const line of await ask(http, agent, form)) {
      const [word, first, second] = line.split(" ");
      if (word === "say") console.log(line.slice(4));
      if (word === "start") matches = Array(Number(first)).fill(["", ""]);
      if (word === "round") matches = matches.map(([mine, theirs], i) => [mine + first[i], theirs + second[i]]);
      if (word === "sleep") await sleep(Number(first));
      if (word === "turn") form = `turn=${first}&throws=${matches.map(throwIn).join("")}`;
      if (word === "wait") form = `turn=${first}`;
      if (word === "bye") form = null;
    }
  }
}

main();
