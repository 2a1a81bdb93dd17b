// The view of a text map, for the self-contained page and the web page alike.
// Users' words only ever become text nodes, so markup in them shows as text.
window.TabwibMap = (() => {
  "use strict";

  const PAGE = 15;
  const LONG_TEXT = 450;
  const UNPLACED = -1;
  const MOVES = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

  function make(tag, name, properties = {}, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    if (name) element.className = `tm-${name}`;
    element.append(...children.filter(Boolean));
    return element;
  }

  const button = (name, onclick, ...children) =>
    make("button", name, { type: "button", onclick }, ...children);
  const isolated = (text) => make("bdi", "", {}, text);
  const plain = (text) => text.normalize("NFKD").replace(/[\p{M}\u0640'’`]/gu, "").toLowerCase();

  function styled(element, variables) {
    for (const [name, value] of Object.entries(variables)) element.style.setProperty(name, value);
    return element;
  }

  // The width that a name needs to fit on about two lines with no word broken.
  const ruler = document.createElement("canvas").getContext("2d");
  const width = (text) => ruler.measureText(text).width / 100;
  const ems = (name) => Math.max(width(name) / 1.9, ...name.split(" ").map(width));

  // Steps of the golden angle keep hues apart. They come round after 21, so the lightness shifts.
  const lightness = (place) => [0.84, 0.78, 0.9][(place + Math.floor(place / 21)) % 3];
  const colour = (place) => `oklch(${lightness(place)} 0.095 ${(250 + place * 137.5) % 360})`;

  class View {
    constructor(root, { map, loadTexts, locate, language = "en" }) {
      Object.assign(this, { root, map, loadTexts, locate });
      const clarity = map.nodes.map((node) => (node.topics[0] ?? [])[1] ?? node.keywords[0]?.count ?? 0);
      this.selected = clarity.indexOf(Math.max(...clarity));
      this.leading = [...new Set(map.nodes.map((node) => node.topic))]
        .filter((topic) => topic !== null)
        .sort((a, b) => a - b);
      this.landed = this.topic = null;
      this.setLanguage(language);
    }

    setLanguage(language) {
      this.language = language;
      this.numbers = new Intl.NumberFormat(language, { numberingSystem: "latn" });
      this.status = make("p", "status", { role: "status" });
      this.panel = make("section", "panel", { ariaLabel: this.say("panel") });
      const explorer = make("div", "explorer", {}, this.drawTools(), this.drawGrid(), this.status);
      const layout = make("div", "layout", {}, explorer, this.panel, this.drawLegend());
      const direction = { lang: language, dir: language === "ar" ? "rtl" : "ltr" };
      this.root.replaceChildren(make("div", "view", direction, this.drawLocator(), layout));
      this.highlight();
      this.select(this.selected);
    }

    say(key, ...values) {
      return this.map.wording[key][this.language].replace(/\{\}/g, () => {
        const value = values.shift();
        return typeof value === "number" ? this.numbers.format(value) : value;
      });
    }

    topicName(topic) {
      return this.map.topics[topic][this.language];
    }

    swatch(topic) {
      const place = this.leading.indexOf(topic);
      const swatch = make("span", "swatch", {}, place < 0 ? "–" : `${place + 1}`);
      return place < 0 ? swatch : styled(swatch, { "--tm-colour": colour(place) });
    }

    drawLocator() {
      if (!this.locate) return null;
      this.pasted ??= make("textarea", "", { rows: 2, dir: "auto", required: true });
      this.verdict = make("p", "verdict", { role: "status" });
      const onsubmit = (event) => {
        event.preventDefault();
        this.land(this.pasted.value);
      };
      const field = make("label", "field", {}, this.say("paste"), this.pasted);
      const submit = make("button", "primary", {}, this.say("locate"));
      return make("form", "locate", { onsubmit }, field, submit, this.verdict);
    }

    async land(text) {
      this.pasted.value = text;
      this.landed = null;
      try {
        this.landed = await this.locate(text);
        this.verdict.textContent =
          this.landed === null ? this.say("nowhere") : this.say("landed", this.landed + 1);
      } catch (error) {
        this.verdict.textContent = error.message;
      }
      this.highlight();
      if (this.landed === null) return;
      this.select(this.landed);
      this.cells[this.landed].scrollIntoView({ block: "nearest", inline: "nearest" });
    }

    drawTools() {
      this.query ??= make("input", "", { type: "search", dir: "auto" });
      this.query.oninput = () => this.highlight();
      const zoom = button("zoom", () => {
        zoom.ariaPressed = this.grid.classList.toggle("tm-zoomed");
        this.cells[this.selected]?.scrollIntoView({ block: "nearest", inline: "center" });
      }, this.say("zoom"));
      zoom.ariaPressed = false;
      const unplaced = this.map.unplaced &&
        button("unplaced", () => this.open(UNPLACED), this.say("unplaced", this.map.unplaced));
      const search = make("label", "field", {}, this.say("search"), this.query);
      return make("div", "tools", {}, search, zoom, unplaced);
    }

    drawGrid() {
      ruler.font = `600 100px ${getComputedStyle(this.root).fontFamily}`;
      this.cells = this.map.nodes.map((node, number) => this.drawNode(node, number));
      const properties = { role: "group", ariaLabel: this.say("grid") };
      this.grid = styled(make("div", "grid", properties, ...this.cells), { "--tm-size": this.map.size });
      this.grid.onkeydown = (event) => {
        if (!(event.key in MOVES) || event.altKey) return;
        event.preventDefault();
        const { size } = this.map;
        const from = Number(event.target.dataset.node);
        const [row, column] = [Math.floor(from / size), from % size].map((place, axis) =>
          Math.min(size - 1, Math.max(0, place + MOVES[event.key][axis])));
        this.select(row * size + column);
        this.cells[this.selected].focus();
      };
      // The map is a picture, so it is not mirrored in the Arabic interface.
      return make("div", "frame", { dir: "ltr" }, this.grid);
    }

    drawNode(node, number) {
      const { size, nodes, language } = this.map;
      const cell = button("node", () => this.open(number));
      cell.dataset.node = number;
      cell.tabIndex = number ? -1 : 0;
      const names = node.keywords.slice(0, 3).map((keyword) => keyword.text);
      const topic = node.topic === null ? "" : this.topicName(node.topic);
      cell.title = [this.say("node", number + 1), ...names, topic, this.say("texts", node.count)]
        .filter(Boolean).join(" · ");
      cell.ariaLabel = cell.title;
      const differs = (other) => nodes[other] !== undefined && nodes[other].topic !== node.topic;
      cell.classList.toggle("tm-edge-right", (number + 1) % size > 0 && differs(number + 1));
      cell.classList.toggle("tm-edge-below", differs(number + size));
      if (!node.count) return cell;
      const keywords = names.map((name) =>
        styled(make("span", "", { dir: "auto" }, name), { "--tm-ems": ems(name) }));
      const place = this.leading.indexOf(node.topic);
      const code = make("b", "code", {}, place < 0 ? "" : `${place + 1}`);
      const count = make("span", "count", {}, this.numbers.format(node.count));
      const name = make("span", "name", { lang: language }, ...keywords);
      cell.append(name, make("span", "foot", {}, code, count));
      if (place < 0) return cell;
      const share = node.topics.length ? node.topics[0][1] / node.count : 1;
      const strength = `${Math.round(Math.min(100, 15 + 150 * share))}%`;
      return styled(cell, { "--tm-colour": `color-mix(in oklab, ${colour(place)} ${strength}, #fff)` });
    }

    drawLegend() {
      this.keys = this.leading.map((topic) => button("key", () => {
        this.topic = this.topic === topic ? null : topic;
        this.highlight();
      }, this.swatch(topic), isolated(this.topicName(topic))));
      const kind = this.map.labelled ? "topics" : "regions";
      return make("section", "legend", {},
        make("h3", "", {}, this.say(kind)),
        make("div", "keys", {}, ...this.keys),
        make("p", "note", {}, this.say(`${kind}Note`), " ", this.say("help")));
    }

    highlight() {
      const query = plain(this.query.value.trim());
      const filtered = query !== "" || this.topic !== null;
      const matches = this.map.nodes.map((node) =>
        (this.topic === null || node.topic === this.topic) &&
        (!query || node.keywords.some((keyword) => plain(keyword.text).includes(query))));
      this.cells.forEach((cell, number) => {
        cell.classList.toggle("tm-faded", !matches[number]);
        cell.classList.toggle("tm-landed", number === this.landed);
      });
      this.keys.forEach((key, place) => (key.ariaPressed = this.leading[place] === this.topic));
      this.status.textContent = filtered
        ? this.say("matches", matches.filter(Boolean).length)
        : this.say("summary", this.map.placed, this.map.size, this.map.size);
    }

    open(number) {
      this.select(number);
      // Beside the map the panel is in sight already. Below it, a tap would seem to do nothing.
      if (this.panel.offsetTop > this.status.offsetTop) {
        this.panel.firstChild.scrollIntoView({ block: "nearest" });
      }
    }

    select(number) {
      this.selected = number;
      this.cells.forEach((cell, other) => {
        cell.ariaCurrent = other === number;
        if (number !== UNPLACED) cell.tabIndex = other === number ? 0 : -1;
      });
      const node = this.map.nodes[number] ?? { count: this.map.unplaced, keywords: [], topics: [] };
      const names = node.keywords.slice(0, 3).flatMap(({ text }) => [" · ", isolated(text)]).slice(1);
      const place = number === UNPLACED ? this.say("apart") : this.say("node", number + 1);
      const heading = make("header", "", {},
        make("p", "note", {}, `${place} · ${this.say("texts", node.count)}`),
        names.length && make("h2", "", { dir: this.map.direction }, ...names),
        number === UNPLACED && make("p", "", {}, this.say("apartNote")),
        !node.count && make("p", "", {}, this.say("empty")),
        ...this.drawKeywords(node));
      this.panel.replaceChildren(heading, ...this.drawTopics(node), ...this.drawTexts(node, number));
      this.panel.scrollTop = 0;
    }

    drawKeywords(node) {
      const chips = node.keywords.map(({ text, count }) =>
        make("li", "", {}, isolated(text), make("small", "", {}, this.numbers.format(count))));
      if (!chips.length) return [];
      return [make("h3", "", {}, this.say("keywords")), make("ul", "keywords", {}, ...chips)];
    }

    drawTopics(node) {
      const rows = node.topics.map(([topic, count]) => {
        const share = `${Math.round((100 * count) / node.count)}%`;
        const bar = styled(make("span", "bar"), { "--tm-share": share });
        return make("li", "", {}, this.swatch(topic), isolated(this.topicName(topic)), bar, isolated(share));
      });
      if (!rows.length) return [];
      return [make("h3", "", {}, this.say("filed")), make("ul", "shares", {}, ...rows)];
    }

    drawTexts(node, number) {
      if (!node.count) return [];
      const list = make("ol", "texts");
      const note = make("p", "note", { role: "status" });
      const more = button("more", async () => {
        more.onclick = null;
        try {
          const texts = await this.loadTexts(number, list.children.length, PAGE);
          list.append(...texts.map((text) => this.drawText(text)));
          const shown = list.children.length;
          more.hidden = shown >= node.count || texts.length < PAGE;
          note.textContent = this.say(more.hidden && shown < node.count ? "cut" : "shown", shown, node.count);
        } catch (error) {
          more.hidden = false;
          note.textContent = error.message;
        }
        more.onclick = load;
      }, this.say("more"));
      const load = more.onclick;
      more.hidden = true;
      load();
      const title = number !== UNPLACED && make("h3", "", {}, this.say("typical"));
      return [title, list, note, more].filter(Boolean);
    }

    drawText({ text, row, topics, source }) {
      const origin = source ? source[this.language] : this.say("row", row);
      const names = topics.flatMap((topic) => [" · ", isolated(this.topicName(topic))]);
      const body = make("p", "text", { dir: "auto", lang: this.map.language }, text);
      const whole = text.length > LONG_TEXT && button("whole", () => {
        whole.ariaExpanded = !body.classList.toggle("tm-clipped");
      }, this.say("whole"));
      if (whole) whole.onclick();
      return make("li", "", {}, make("p", "note", {}, isolated(origin), ...names), body, whole);
    }
  }

  return { mount: (root, options) => new View(root, options) };
})();
