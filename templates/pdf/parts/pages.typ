// What a page has besides its columns: a chapter's opener, and the footer.
#import "../style.typ": faint, hairline, rust, small-caps
#import "look.typ": cover-accent, cover-fill, heading-type, margin, on-cover, page-room
#import "slots.typ": bookmark
#import "words.typ": abridged, contained, shrunk

// `title` is the chapter's on a right-hand page, and the book's on the left.
#let footer(page, title, width) = {
  set text(size: 9pt, fill: faint)
  let name = context abridged(title, 0.85 * width, small-caps)
  let number = text(fill: rust, weight: "bold", str(page))
  block(width: 100%, stroke: (top: hairline), inset: (top: 0.7em), {
    if calc.odd(page) { h(1fr) + name + h(1.2em) + number } else { number + h(1.2em) + name }
  })
}

// `words` are the `title` with any styles.
#let display(size, key, level, title, words: auto) = text(..heading-type, size: size, contained({
  set par(leading: 0.3em)
  bookmark(key, level, title)
  if words == auto { title } else { words }
}))

// A band of color across the page, which reaches its top edge unless it is under another chapter.
// It needs a context.
#let opener(key, title, kicker: none, is-at-top: true) = {
  let words = {
    set text(fill: on-cover)
    if kicker != none { block(below: 9pt, text(size: 11.5pt, small-caps(kicker, fill: cover-accent))) }
    shrunk(page-room().width, 3.4cm, display(3.2em, key, 1, title))
  }
  let outset = (x: if cover-fill != none { margin.x } else { 0pt }, top: if is-at-top { margin.top } else { 0pt })
  let inset = (top: if is-at-top { 0pt } else { 16pt }, bottom: 16pt)
  let rule = (bottom: 2.5pt + cover-accent)
  let band = block(width: 100%, fill: cover-fill, outset: outset, inset: inset, stroke: rule, words)
  pad(top: if is-at-top { 0pt } else { 12pt }, bottom: 16pt, band)
}

// A plainer heading, for what is not a chapter.
#let ruled-heading(key, title) = pad(bottom: 12pt, {
  block(width: 100%, inset: (bottom: 8pt), stroke: (bottom: 1.5pt + rust), display(27pt, key, 1, title))
})
