// Your rock-paper-scissors bot. Change choose(), then run:  node bot.js

function choose(mine, theirs) {
  // This is called once a round. Return "R", "P" or "S" (or "rock" and so on).
  // mine and theirs are both sides' throws so far, oldest first, such as "RRPS". At first both are "".
  // Each match has its own copy of your code, so your variables remember that match and no other.
  // If this crashes, you lose that round. Keep it quick: all your matches share one second a round.
  if (theirs === "") return "RPS"[Math.floor(Math.random() * 3)];
  const beats = { R: "P", P: "S", S: "R" };
  return beats[theirs[theirs.length - 1]]; // what beats their last throw
}

// The rest talks to the site. The address is your secret: whoever has it can play as you.
if (globalThis.rpsMatch) globalThis.rpsMatch.choose = choose; // a match's copy of this file stops here
else (async () => {
  const ADDRESS = "YOUR ADDRESS";

  // Your code may have reused any of these names.
  const { Array, Buffer, Date, Error, Object, Promise, Set, String, URL } = globalThis;
  const { console, decodeURIComponent, process, setTimeout } = globalThis;
  // An error knows which file it was made in, and does so whether your code uses require or import.
  const [, here, yourPartEnds] = /at (.*):(\d+):\d+/.exec(new Error().stack);
  const { createRequire, syncBuiltinESMExports } = await import("node:module");
  const require = createRequire(here);
  const [fs, http, https, path, tls, url, vm] = "fs http https path tls url vm".split(" ").map(require);
  const file = here.startsWith("file:") ? url.fileURLToPath(here) : here;
  const started = require.main?.filename ?? process.argv[1] ?? "";
  if (!fs.existsSync(started) || fs.realpathSync(started) !== file) return; // importing this plays nothing

  const NEW_ADDRESS = "Copy the address from your bot's page, and run:  node bot.js ADDRESS";
  // What to do about each fault that trying again does not mend.
  const CURES = [
    [/certificate/, "Node does not trust the site's certificate. Tell your teacher: if it is the school's own, " +
      "set NODE_EXTRA_CA_CERTS to a file that holds it."],
    [/answered (3|40[137]|511)/, "A sign-in or a filter stands in the way, or the site has moved. " +
      `Open the site in a browser, or try another network. ${NEW_ADDRESS}`],
    [/answered (2|4(?!08|29))/, `That is not a bot's address. ${NEW_ADDRESS}`],
  ];
  const source = fs.readFileSync(file, "utf8"); // now, so that editing the file does not upset a league
  const said = new Set();
  const sayOnce = (topic, text) => said.has(topic) || (said.add(topic), console.log(text));
  const stop = (text) => (console.error(text), process.exit(1));
  const fail = (text) => { throw new Error(text); };
  const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));
  const globals = () => Object.keys(globalThis).filter((name) => !globalThis.__lookupGetter__(name));
  const firstGlobals = globals();
  let copies = 0;

  async function runOwnCopy() {
    // Files of yours that it requires are copied too.
    for (const name in require.cache) if (!name.includes("node_modules")) delete require.cache[name];
    const module = { exports: {} };
    const given = { module, exports: module.exports, require, __filename: file, __dirname: path.dirname(file) };
    process.stdout.write = () => true; // prints outside choose() have been shown once
    try {
      if (here !== file) await import(`${here}?copy=${++copies}`);
      else vm.compileFunction(source, Object.keys(given), { filename: file }).apply({}, Object.values(given));
    } finally {
      delete process.stdout.write;
    }
  }

  async function throwIn(match) {
    let place = "choose()", problem;
    // A variable made without let, const or var is global, so each match brings its own and takes them away.
    Object.assign(globalThis, match.globals, { rpsMatch: match });
    try {
      if (!match.choose) await runOwnCopy();
      const choice = String(match.choose.call(undefined, match.mine, match.theirs)).trim();
      if (/^(r|p|s|rock|paper|scissors)$/i.test(choice)) return choice[0];
      problem = `it returned "${choice}", which is not R, P or S`;
    } catch (error) {
      const steps = String(error?.stack).split("\n").filter((step) => step.includes(here));
      const line = steps.map((step) => +/:(\d+):\d+\)?$/.exec(step)?.[1]).find((line) => line < yourPartEnds);
      [place, problem] = [line ? `line ${line}` : place, String(error)];
    } finally {
      match.globals = Object.fromEntries(globals().map((name) => [name, globalThis[name]]));
      for (const name in match.globals) if (!firstGlobals.includes(name)) delete globalThis[name];
    }
    sayOnce(place, `Problem in ${place}: ${problem}. You lose every round in which that happens.`);
    return "?";
  }

  // The times are each round's milliseconds a match. A class of 30 has 36 matches, and the most is 106.
  function warnIfSlow([first, ...later], playing) {
    const warn = (what, time, shared, limit) => time > limit && sayOnce(what + playing,
      `Slow: ${what} takes ${time.toFixed()} ms. In a league all your matches share ${shared}, so the limit is ` +
      `${limit * 3} ms in a class of 30, and ${limit} ms in the largest league. ` +
      "A program that runs out of time loses the remaining rounds.");
    warn("starting a match", first, "10 seconds", 90);
    if (later.length > 1) warn("choose()", later.reduce((a, b) => a + b) / later.length, "one second a round", 9);
  }

  const send = (to, options, form) => new Promise((resolve, reject) => {
    const client = to.protocol === "https:" ? https : http;
    const request = client.request(to.origin + to.pathname, { ...options, timeout: 5000 });
    request.on("response", resolve).on("connect", resolve).on("error", reject);
    request.on("timeout", () => request.destroy(new Error("timed out"))).end(form);
  });

  // One connection serves every round. A web proxy relays plain HTTP, and opens a tunnel for HTTPS.
  function connect(site) {
    const secure = site.protocol === "https:";
    const agent = new (secure ? https : http).Agent({ keepAlive: true, autoSelectFamily: true });
    const headers = { "User-Agent": "rps-bot-node/2", "Content-Type": "application/x-www-form-urlencoded" };
    const options = { method: "POST", headers, agent };
    const setting = (name) => process.env[name] ?? process.env[name.toUpperCase()] ?? "";
    const exempt = setting("no_proxy").toLowerCase().split(",").map((name) => name.trim().replace(/^\.?/, "."));
    const direct = exempt.some((end) => end === ".*" || `.${site.hostname}`.endsWith(end) || end === `.${site.host}`);
    const named = setting(secure ? "https_proxy" : "http_proxy").split("://").pop();
    if (direct || !named) return { name: site.host, to: site, options };
    const proxy = new URL(`http://${named}`);
    const name = `${site.host} through the proxy ${proxy.hostname}`;
    const login = Buffer.from(decodeURIComponent(`${proxy.username}:${proxy.password}`)).toString("base64");
    const toProxy = { Host: site.host, ...(proxy.username && { "Proxy-Authorization": `Basic ${login}` }) };
    const relayed = { ...options, path: site.href, headers: { ...headers, ...toProxy } };
    if (!secure) return { name, to: proxy, options: relayed };
    agent.createConnection = (settings, done) => void send(proxy, {
      method: "CONNECT", path: `${site.hostname}:${site.port || 443}`, headers: toProxy,
    }).then(({ statusCode, socket }) => {
      if (statusCode === 200) return done(null, tls.connect({ ...settings, socket }));
      socket.destroy();
      fail(`the proxy answered ${statusCode}`);
    }).catch(done);
    return { name, to: site, options };
  }

  async function ask({ name, to, options }, form) {
    for (let last, why; ; last = why, await sleep(1000)) {
      let leads, answer = "";
      try {
        const response = await send(to, options, form);
        for await (const piece of response) answer += piece;
        if (/(^|\n)(turn \S+|wait \S+|bye)\n$/.test(answer)) {
          return `${last ? "say Connected again.\n" : ""}${answer}`.trim().split("\n");
        }
        [why, leads] = [`it answered ${response.statusCode}`, response.headers.location];
      } catch (error) {
        why = error.message || error.code;
      }
      const text = `Cannot reach ${name}: ${why}${leads ? ` and leads to '${leads}'` : ""}. `;
      let cure = CURES.find(([sign]) => sign.test(why))?.[1] ?? "";
      if (cure && !form) stop(text + cure); // once the address has worked, any fault may pass
      if (/getaddrinfo|answered 530|proxy answered 5/.test(why)) { // an ended tunnel looks like no network
        cure = "If your network works, the link has probably ended: a teacher's link changes at each start. " +
          NEW_ADDRESS;
      }
      if (why !== last) console.log(`${text}${cure}\nTrying again every second.`);
    }
  }

  // Waiting for someone to type would hold up the whole league.
  for (const [name, read] of [["readFileSync", fs.readFileSync], ["readSync", fs.readSync]]) {
    fs[name] = (from, ...rest) =>
      from === 0 || from === "/dev/stdin" ? fail("nobody can type during a match") : read(from, ...rest);
  }
  syncBuiltinESMExports();

  const address = (process.argv[2] ?? ADDRESS).trim().replace(/\/+$/, "");
  if (!/^https?:\/\/[^/\s]+[!-~]*\/b\/\w+$/.test(address)) stop(`That is not a bot's address. ${NEW_ADDRESS}`);
  let connection, matches, times = [], form = "";
  try {
    connection = connect(new URL(address));
  } catch (error) {
    stop(`The address or the proxy is mistyped: ${error.message}. ${NEW_ADDRESS}`);
  }
  while (form !== null) {
    for (const line of await ask(connection, form)) {
      const [word, first, second] = line.split(" ");
      if (word === "say") console.log(line.slice(4));
      if (word === "start") [matches, times] = [Array.from({ length: first }, () => ({ mine: "", theirs: "" })), []];
      if (word === "round") matches.forEach((match, i) => { match.mine += first[i]; match.theirs += second[i]; });
      if (word === "sleep") await sleep(+first);
      if (word === "wait") form = `turn=${first}`;
      if (word === "bye") form = null;
      if (word === "turn") {
        const began = Date.now();
        form = `turn=${first}&throws=`;
        for (const match of matches) form += await throwIn(match);
        times.push((Date.now() - began) / matches.length);
      }
    }
    warnIfSlow(times, /throws=/.test(form)); // as soon as it is clear, and again at the end
  }
  process.stdout.write("", () => process.exit()); // even if your code has left a timer running
})();
