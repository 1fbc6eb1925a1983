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

async function call(route, body) {
  const response = await fetch(`api/${route}`, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${token}` },
    body: body && JSON.stringify(body),
  }).catch(() => Promise.reject(new Error("The server does not answer. What is shown may be old.")));
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

async function change(route, body) {
  $("refusal").textContent = await call(route, body).then(() => "", (error) => error.message);
  await refresh();
}

const button = (text, onclick) => make("button", { type: "button", onclick }, text);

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
  return form(
    () => change("application", { id, priority: given(priority), most_nodes: given(nodes) }),
    priority,
    nodes,
    make("button", {}, "Set"),
    button("No limit", () => change("application", { id, most_nodes: UNLIMITED })),
    button("Stop", () => confirm(`Stop ${name}?`) && change("application", { id, stop: true })),
    make("a", { href: `embed#${view_token}`, title: "A view of this application alone, for another page" }, "embed"),
  );
}

function hostControls({ name }) {
  const count = make("input", { name: "processors", placeholder: "count", ariaLabel: "processors", required: true });
  const spans = [["for an hour", 3600], ["for 8 hours", 8 * 3600], ["for a day", 86400], ["for good", ""]];
  const span = make("select", { ariaLabel: "how long" }, ...spans.map(([text, value]) => make("option", { value }, text)));
  return form(
    () => change("policy", { host: name, override: count.value, seconds: Number(span.value) || null }),
    count,
    span,
    make("button", {}, "Override"),
    button("Follow rules", () => change("policy", { host: name, override: "none" })),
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
      if (value instanceof Node || row.cells[i].textContent !== String(value)) row.cells[i].replaceChildren(value);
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
    Name: (a) => a.name,
    Member: (a) => a.member,
    Priority: (a) => a.needs.priority,
    Nodes: (a) => a.nodes + (a.needs.most_nodes < UNLIMITED ? ` (limit ${a.needs.most_nodes})` : ""),
    Share: (a) => bar(a.share, a.id),
    CPU: (a) => percent(a.cpu),
    "Tasks/s": (a) => a.throughput.toPrecision(a.throughput < 1000 ? 3 : 5),
    Efficiency: (a) => percent(a.efficiency),
    Done: (a) => a.tasks.done,
    Queued: (a) => a.tasks.queued,
    Failed: (a) => a.tasks.failed,
  }, embedded ? null : applicationControls);
  fill("hosts", hosts, (h) => h.name, {
    Name: (h) => h.name,
    Gives: (h) => (h.online ? `${h.gives} of ${h.machine.processors}` : "offline"),
    Policy: policy,
    "Time zone": (h) => h.machine.zone,
    CPU: (h) => bar(h.cpu / h.machine.processors),
    "GFlop/s": (h) => h.machine.speed.toFixed(1),
    "Memory a node": (h) => gigabytes(h.machine.node_memory),
    GPUs: (h) => h.machine.gpus.join(", ") || "none",
  }, hostControls);
  const names = new Map(applications.map((a) => [a.id, a.name]));
  $("nodes").replaceChildren(...nodes.map((node) => tint(make("div", { className: "node", title: `process ${node.pid}` },
    make("div", {}, node.id),
    make("div", { className: "faint" }, `${node.state}, CPU ${percent(node.cpu)}`),
    make("div", {}, names.get(node.application) ?? "free")), node.application)));
  const events = log.filter((event) => event.level === "error" || !$("errors").checked).reverse();
  fill("log", events, (e) => e.time + e.source + e.text, { Time: (e) => clock(e.time), From: (e) => e.source, Event: (e) => e.text });
  fill("history", history, (p) => p.id, {
    Name: (p) => p.name,
    Member: (p) => p.member,
    Started: (p) => date(p.started),
    Took: (p) => `${Math.round((new Date(p.ended) - new Date(p.started)) / 1000)} s`,
    Outcome: (p) => p.outcome,
    Done: (p) => p.done,
    Failed: (p) => p.failed,
    Efficiency: (p) => (p.node_seconds > 0 ? percent(Math.min(1, p.busy_seconds / p.node_seconds)) : ""),
  });
}

async function refresh() {
  $("trouble").textContent = await call(embedded ? "view" : "status").then(show).then(() => "", (error) => error.message);
}

document.body.classList.toggle("embedded", embedded);
addEventListener("hashchange", () => location.reload());
$("errors").onchange = refresh;
for (;;) {
  await refresh();
  await new Promise((resume) => setTimeout(resume, 1000));
}
