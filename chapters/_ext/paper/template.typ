// How the book looks on paper. Its words all come from Python.

#let serif = ("Libertinus Serif", "Noto Sans JP", "DejaVu Sans")
#let sans = ("Noto Sans JP", "DejaVu Sans")
#let mono = ("DejaVu Sans Mono", "Noto Sans JP")
#let blue = rgb("#005a8e")
#let green = rgb("#00664a")
#let grey = luma(85)
#let running-title = state("running-title")
#let on-page = state("on-page")

// Links

#let anchor(name) = if name != none [#metadata(none)#label(name)]

#let with-page(phrase, name) = context {
  phrase.replace("{page}", str(counter(page).at(label(name)).first()))
}

#let book-link(name, body, paged: true) = link(label(name), {
  text(blue, body)
  if paged { context with-page(on-page.get(), name) }
})

#let web-link(address, body) = {
  link(address, text(blue, body))
  footnote(link(address))
}

#let pointers(targets) = text(font: sans, size: 7.5pt, fill: grey, {
  targets.map(((name, phrase)) => link(label(name), with-page(phrase, name))).join[ · ]
})

// Blocks

#let fitted(body) = layout(room => {
  let width = measure(body).width
  if width <= room.width { body } else {
    scale(room.width / width * 100%, reflow: true, box(width: width, body))
  }
})

// A short block stays on one page. A long one would leave too large a gap.
#let together(body, limit: 5cm, ..style) = context {
  let long = measure(body, width: 15cm).height > limit
  block(width: 100%, breakable: long, ..style, body)
}

#let title-line(body, fill: black) = block(sticky: true, below: 0.8em, {
  text(font: sans, size: 9.5pt, weight: "bold", fill: fill, body)
})

#let roomy(formula) = box(inset: (y: 2pt), {
  set text(top-edge: "bounds", bottom-edge: "bounds")
  $display(#formula)$
})

#let tick(body) = block(above: 0.8em, text(size: 9pt, fill: green, {
  set par(justify: false)
  body
}))

#let listing(code, language, sticky) = together(
  limit: 4cm, sticky: sticky, fill: luma(245), inset: 7pt, radius: 2pt,
  raw(code, lang: language, block: true),
)

#let printout(words) = together(
  above: 0.5em, inset: (x: 7pt, y: 3pt), stroke: (left: 1pt + luma(190)),
  raw(words, block: true),
)

#let data-table(header, ..rows) = together(limit: 9cm, align(center, {
  set text(size: 9.5pt)
  set par(justify: false)
  table(
    columns: header.len(), align: left, inset: (x: 6pt, y: 4.5pt),
    stroke: (_, y) => (bottom: if y == 0 { 0.7pt } else { 0.3pt + luma(200) }),
    table.header(..header.map(strong)),
    ..rows.pos().flatten().map(table.cell.with(breakable: false)),
  )
}))

#let picture(file, alt) = {
  set text(font: sans)
  fitted(scale(80%, reflow: true, image(file, alt: alt)))
}

#let plate(drawn, name, caption) = block(width: 100%, breakable: false, {
  align(center, stack(spacing: 8pt, ..drawn))
  set text(size: 9pt)
  set par(justify: false)
  pad(x: 1cm, {
    text(font: sans, size: 8pt, weight: "bold", name)
    h(0.7em)
    caption.join(linebreak())
  })
})

#let whole(name, body) = block(breakable: false, above: 1.4em, below: 1.4em, {
  anchor(name)
  body
})

#let panel(kind, name, title, body) = {
  let colour = (theorem: blue, definition: green, warning: rgb("#a33c00"))
    .at(kind, default: grey)
  let folded = kind == "dropdown"
  together(
    limit: if folded { 3cm } else { 7cm },
    fill: if not folded { colour.lighten(94%) },
    stroke: (left: if folded { 0.6pt } else { 2pt } + colour),
    inset: (x: 9pt, y: if folded { 3pt } else { 8pt }),
    title-line(anchor(name) + title, fill: colour) + body,
  )
}

#let options(..pairs) = grid(
  columns: 2, column-gutter: 0.6em, row-gutter: 0.8em,
  ..pairs.pos().map(((letter, words)) => ([(#letter)], words)).flatten(),
)

#let entry(name, title, targets, body) = {
  title-line(anchor(name) + title + h(1fr) + text(weight: "regular", pointers(targets)))
  body
}

#let exercise(..parts) = together(
  limit: 9cm, stroke: 0.5pt + luma(160), inset: 9pt, radius: 2pt, entry(..parts),
)

#let reply(..parts) = together(limit: 3cm, above: 1.5em, entry(..parts))

// The book. Parts are the headings of level 1, so a page's own are one level down.

#let section(level, names, title) = heading(level: level + 1, title) + place({
  names.map(anchor).join()
})

#let chapter(part, title, body) = {
  running-title.update(title)
  pagebreak(weak: true)
  [#metadata(none)<opening>]
  if part != none { heading(level: 1, part) }
  body
}

#let back-matter(title, ..groups) = chapter(title, title, {
  for (name, body) in groups.pos() {
    heading(level: 3, outlined: false, bookmarked: true, name)
    body
  }
})

#let book(language, title, subtitle, author, contents, page-phrase, body) = {
  set document(title: title, author: author, description: subtitle)
  set text(font: serif, size: 11pt, lang: language)
  set par(justify: true, leading: if language == "ja" { 0.85em } else { 0.62em })
  set page(paper: "a4", margin: (x: 2.7cm, y: 2.2cm))
  show raw: set text(font: mono)
  show raw.where(block: true): set text(size: 7.7pt)
  show raw.where(block: true): set par(justify: false)
  show math.equation: set text(font: ("New Computer Modern Math", ..serif))
  show math.equation.where(block: true): it => align(center, fitted(it))
  show heading: set text(font: sans, hyphenate: false)
  show heading: set par(justify: false)
  show heading: set block(above: 1.6em, below: 0.9em)
  show heading.where(level: 1): it => block(
    width: 100%, fill: blue, inset: 14pt, text(white, size: 22pt, it.body),
  )
  show heading.where(level: 2): set text(size: 20pt, fill: blue)
  show heading.where(level: 3): set text(size: 13pt)
  show heading.where(level: 4): set text(size: 10.5pt)
  show outline.entry.where(level: 1): set text(font: sans, weight: "bold", fill: blue)
  show outline.entry.where(level: 1): set block(above: 1.8em, sticky: true)
  show outline.entry.where(level: 2): set text(weight: "bold")
  show outline.entry.where(level: 2): set block(above: 1.1em, sticky: true)
  show outline.entry.where(level: 3): set text(size: 10pt)
  on-page.update(page-phrase)

  page(align(center + horizon, text(font: sans, {
    text(size: 44pt, weight: "bold", fill: blue, title)
    block(above: 1.2cm, text(size: 15pt, subtitle))
    block(above: 3cm, text(fill: grey, author))
    v(4cm)
  })))

  set page(numbering: "1", header: context {
    if query(<opening>).all(it => it.location().page() != here().page()) {
      align(center, text(font: sans, size: 8pt, fill: grey, running-title.get()))
    }
  })
  chapter(none, contents, {
    heading(level: 2, outlined: false, bookmarked: true, contents)
    outline(title: none, depth: 3, indent: n => calc.max(n - 1, 0) * 1.2em)
  })
  body
}
