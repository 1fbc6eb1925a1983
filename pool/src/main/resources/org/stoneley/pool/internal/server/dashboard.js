// Names and logs come from users, so they enter the page only as text nodes.
const token = location.hash.slice(1);
const embedded = location.pathname.endsWith("/embed");
const COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00"];
const $ = (id) => document.getElementById(id);
const percent = (part) => `${Math.round(100 * part)}%`;
const gigabytes = (bytes) => `${(bytes / 1e9).toFixed(1)} GB`;
const clock = (instant) => new Date(instant).toLocaleTimeString([], { hour12: false });
const date = (instant) => new Date(instant).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
const colours = new Map();
const UNLIMITED = 100000;
const POLL_MILLIS = 1000;
// A server that has taken the connection and says nothing for this long is hung.
const PATIENCE_MILLIS = 4000;
// A change gets longer, since one that is given up and sent again could arrive twice.
const CHANGE_PATIENCE_MILLIS = 60000;
const SERVER_STATES = {
  starting: "The server is starting. Hosts and applications will rejoin by themselves.",
  stalled: "The server answers, but has stopped sharing out nodes. If this lasts, start it again.",
};

// The changes that the server has not yet confirmed, the oldest first.
const unsent = [];
let lastAnswer = null;
let wake = () => {};

class Silence extends Error {}
class Shut extends Error {}

function duration(seconds) {
  const whole = Math.max(1, Math.round(seconds));
  if (whole < 90) return `${whole} s`;
  const minutes = Math.round(whole / 60);
  return minutes < 90 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

function rate({ throughput, tasks }) {
  if (tasks.mean_seconds === 0) return "\u2013";
  if (throughput === 0) return "0";
  const [seconds, unit] = throughput >= 1 ? [1, "s"] : throughput >= 1 / 60 ? [60, "min"] : [3600, "h"];
  return `${Number((throughput * seconds).toPrecision(3))}/${unit}`;
}

function timeLeft({ seconds_left, tasks }) {
  if (seconds_left === null) return "\u2013";
  return `${tasks.growing ? "at least" : "about"} ${duration(seconds_left)}`;
}

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function tint(element, application) {
  if (application) {
    if (!colours.has(application)) colours.set(application, COLOURS[colours.size % COLOURS.length]);
    element.style.setProperty("--colour", colours.get(application));
  }
  return element;
}

function bar(part, application) {
  const fill = make("span", {});
  fill.style.width = percent(Math.min(1, part));
  return make("span", {}, tint(make("span", { className: "bar" }, fill), application), percent(part));
}

const button = (text, onclick) => make("button", { type: "button", onclick }, text);
const titled = (title, detail) => make("span", {}, title, make("small", {}, detail));

async function call(route, body) {
  let response, text;
  try {
    response = await fetch(`api/${route}`, {
      method: body ? "POST" : "GET",
      headers: { Authorization: `Bearer ${encodeURIComponent(token)}` },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(body ? CHANGE_PATIENCE_MILLIS : PATIENCE_MILLIS),
    });
    text = await response.text();
  } catch {
    throw new Silence();
  }
  if (!response.ok) throw response.status === 401 ? new Shut(text) : new Error(text);
  return JSON.parse(text);
}

// A change waits in the page until the server answers, so that an outage loses none.
function change(what, route, body) {
  const discard = button("Discard", () => settle(entry));
  const entry = { what, route, body, discard, banner: make("p", {}, `Waiting to send: ${what}.`, discard) };
  unsent.push(entry);
  $("unsent").append(entry.banner);
  $("refusals").replaceChildren();
  wake();
}

function settle(entry, refusal) {
  unsent.splice(unsent.indexOf(entry), 1);
  entry.banner.remove();
  if (refusal) {
    const banner = make("p", {}, `Not done: ${entry.what}. ${refusal}`, button("Dismiss", () => banner.remove()));
    $("refusals").append(banner);
  }
}

async function send(entry) {
  entry.discard.disabled = true;
  try {
    await call(entry.route, entry.body);
    settle(entry);
  } catch (error) {
    entry.discard.disabled = false;
    if (error instanceof Silence) throw error;
    settle(entry, error.message);
  }
}

function form(submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
    event.target.reset();
  };
  return make("form", { onsubmit }, ...children);
}

function applicationControls({ id, name, view_token }) {
  const number = (label, min, max) => make("input", { type: "number", name: label, placeholder: label, ariaLabel: label, min, max });
  const priority = number("priority", 1, 100);
  const nodes = number("nodes", 0, UNLIMITED);
  const given = (input) => (input.value === "" ? null : input.valueAsNumber);
  const label = `${name} (${id})`;
  const set = () => {
    const asked = [priority, nodes].filter((input) => input.value !== "").map((input) => `${input.name} ${input.value}`);
    if (asked.length > 0) change(`${asked.join(" and ")} for ${label}`, "application", { id, priority: given(priority), most_nodes: given(nodes) });
  };
  return form(
    set,
    priority,
    nodes,
    make("button", {}, "Set"),
    button("No limit", () => change(`no limit of nodes for ${label}`, "application", { id, most_nodes: UNLIMITED })),
    button("Stop", () => confirm(`Stop ${label}?`) && change(`stop ${label}`, "application", { id, stop: true })),
    make("a", { href: `embed#${view_token}`, title: "A view of this application alone, for another page" }, "embed"),
  );
}

function hostControls({ name }) {
  const count = make("input", { name: "processors", placeholder: "count", ariaLabel: "processors", required: true });
  const spans = [["for an hour", 3600], ["for 8 hours", 8 * 3600], ["for a day", 86400], ["for good", ""]];
  const span = make("select", { ariaLabel: "how long" }, ...spans.map(([text, value]) => make("option", { value }, text)));
  return form(
    () => change(`override ${name} to ${count.value}`, "policy", { host: name, override: count.value, seconds: Number(span.value) || null }),
    count,
    span,
    make("button", {}, "Override"),
    button("Follow rules", () => change(`let ${name} follow its rules`, "policy", { host: name, override: "none" })),
  );
}

// Rows are kept between refreshes, so that typing in them and selecting their text survive.
function fill(id, items, key, columns, controls) {
  const table = $(id);
  const names = Object.keys(columns);
  if (!table.tHead) {
    table.createTHead().append(make("tr", {}, ...[...names, ...(controls ? [""] : [])].map((name) => make("th", {}, name))));
    table.createTBody();
  }
  const body = table.tBodies[0];
  const wanted = new Map(items.map((item) => [key(item), item]));
  [...body.rows].filter((row) => !wanted.has(row.key)).forEach((row) => row.remove());
  const rows = new Map([...body.rows].map((row) => [row.key, row]));
  [...wanted].forEach(([name, item], at) => {
    const row = rows.get(name) ?? make("tr", { key: name }, ...names.map(() => make("td", {})), ...(controls ? [make("td", {}, controls(item))] : []));
    if (body.rows[at] !== row) body.insertBefore(row, body.rows[at] ?? null);
    row.className = item.level ?? (item.online === false ? "faint" : "");
    names.forEach((column, i) => {
      const value = columns[column](item);
      const cell = row.cells[i];
      cell.dataset.label = column;
      if (value instanceof Node ? !value.isEqualNode(cell.firstChild) : cell.textContent !== String(value)) cell.replaceChildren(value);
    });
  });
  table.closest("section").hidden = items.length === 0 && id === "history";
}

function policy(host) {
  const rules = host.rules.join("; ") || "all processors";
  if (host.override === null) return rules;
  return `overridden to ${host.override}${host.override_until ? ` until ${date(host.override_until)}` : ""}`;
}

function show({ hosts, nodes, applications, history, log }) {
  const count = (n, what) => `${n} ${what}${n === 1 ? "" : "s"}`;
  $("summary").textContent = [
    count(hosts.filter((host) => host.online).length, "host"),
    `${count(nodes.length, "node")}, ${nodes.filter((node) => node.state === "busy").length} busy`,
    count(applications.length, "application"),
  ].join(" · ");
  fill("applications", applications, (a) => a.id, {
    Name: (a) => titled(a.name, `${a.id} · ${clock(a.started)}`),
    Member: (a) => a.member,
    State: (a) => (a.waiting ? `waiting: ${a.waiting}` : a.state),
    Done: (a) => `${a.tasks.done} of ${a.tasks.total}${a.tasks.growing ? "+" : ""}`,
    Running: (a) => a.tasks.running,
    Queued: (a) => a.tasks.queued,
    Failed: (a) => a.tasks.failed,
    "Time left": timeLeft,
    Throughput: rate,
    Priority: (a) => a.needs.priority,
    Nodes: (a) => a.nodes + (a.needs.most_nodes < UNLIMITED ? ` (limit ${a.needs.most_nodes})` : ""),
    Share: (a) => bar(a.share, a.id),
    CPU: (a) => percent(a.cpu),
    Efficiency: (a) => percent(a.efficiency),
  }, embedded ? null : applicationControls);
  fill("hosts", hosts, (h) => h.name, {
    Name: (h) => h.name,
    Member: (h) => h.member ?? "",
    Gives: (h) => (h.online ? `${h.gives} of ${h.machine.processors}` : "offline"),
    Policy: policy,
    "Time zone": (h) => h.machine.zone,
    CPU: (h) => bar(h.cpu / h.machine.processors),
    "GFlop/s": (h) => h.machine.speed.toFixed(1),
    "Memory a node": (h) => gigabytes(h.machine.node_memory),
    GPUs: (h) => h.machine.gpus.join(", ") || "none",
  }, hostControls);
  const known = [...applications, ...history];
  const isShared = (name) => known.filter((a) => a.name === name).length > 1;
  const names = new Map(known.map((a) => [a.id, isShared(a.name) ? `${a.id} ${a.name}` : a.name]));
  const source = (e) => (e.level === "output" ? `${e.source} ${names.get(e.application) ?? ""}` : known.some((a) => a.id === e.application && a.name === e.source) ? names.get(e.application) : e.source);
  $("nodes").replaceChildren(...nodes.map((node) => tint(make("div", { className: "node", title: `process ${node.pid}` },
    make("div", {}, node.id),
    make("div", { className: "faint" }, `${node.state}, CPU ${percent(node.cpu)}`),
    make("div", {}, names.get(node.application) ?? "free")), node.application)));
  const events = log.filter((event) => event.level === "error" || !$("errors").checked).reverse();
  fill("log", events, (e) => e.time + e.source + e.text, { Time: (e) => clock(e.time), From: source, Event: (e) => e.text });
  fill("history", history, (p) => p.id, {
    Name: (p) => titled(p.name, p.id),
    Member: (p) => p.member,
    Started: (p) => date(p.started),
    Took: (p) => duration((new Date(p.ended) - new Date(p.started)) / 1000),
    Outcome: (p) => p.outcome,
    Done: (p) => `${p.done} of ${p.total}`,
    Failed: (p) => p.failed,
    Efficiency: (p) => (p.node_seconds > 0 ? percent(Math.min(1, p.busy_seconds / p.node_seconds)) : ""),
  });
}

async function poll() {
  const status = await call(embedded ? "view" : "status");
  lastAnswer = new Date();
  show(status);
  warn(SERVER_STATES[status.server] ?? "", status.server === "running" ? null : "stale");
}

function warn(text, look) {
  if ($("trouble").textContent !== text) $("trouble").textContent = text;
  ["stale", "shut"].forEach((each) => document.body.classList.toggle(each, each === look));
}

// Changes go one at a time, and only to a server that has just answered, so they keep their order.
async function refresh() {
  try {
    await poll();
    while (unsent.length > 0) {
      await send(unsent[0]);
      await poll();
    }
  } catch (error) {
    if (error instanceof Shut) {
      [...unsent].forEach((entry) => settle(entry, "The link has ended."));
      show({ hosts: [], nodes: [], applications: [], history: [], log: [] });
      warn(error.message, "shut");
    } else {
      const cause = error instanceof Silence ? "The server does not answer." : error.message;
      warn(lastAnswer ? `${cause} What is shown is from ${clock(lastAnswer)}.` : cause, "stale");
    }
  }
}

document.body.classList.toggle("embedded", embedded);
addEventListener("hashchange", () => location.reload());
addEventListener("beforeunload", (event) => unsent.length > 0 && event.preventDefault());
$("errors").onchange = () => wake();
for (;;) {
  await refresh();
  await new Promise((resume) => {
    wake = resume;
    setTimeout(resume, POLL_MILLIS);
  });
}
