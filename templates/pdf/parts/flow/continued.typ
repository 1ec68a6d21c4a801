// The mark on a column that starts inside an entry.
#import "../../style.typ": data, faint, hairline, small-caps
#import "../look.typ": page-size
#import "../words.typ": abridged

#let mark-height = data.mark_height * 1pt

// The `topic` is the title of any block that goes on under it.
#let continued(name, width, topic: none) = block(height: mark-height, width: 100%, spacing: 0pt, {
  let aside = if topic != none { text(size: 8pt, small-caps(topic)) }
  let dress(name) = text(size: 9pt, fill: faint, emph(strong(name) + ", continued"))
  block(width: 100%, inset: (bottom: 4pt), stroke: (bottom: hairline), {
    abridged(name, width - measure(aside).width - 6pt, dress)
    place(bottom + right, aside)
  })
})

// Each part of a body that may be broken ends with this, so that a mark can tell which part it stands in.
#let end-of(topic) = place[#metadata(topic)<end-of-part>]

// Typst breaks `body` where it must. A grid's header is repeated in each column, and shows in all but the first.
#let marked-where-broken(name, width, body) = context {
  let start = here()
  let column-of(spot) = (spot.page(), int(2 * spot.position().x / page-size().width))
  let mark = context {
    let now = column-of(here())
    if now == column-of(start) { return }
    let end = query(selector(<end-of-part>).after(start)).find(end => column-of(end.location()) >= now)
    continued(name, width, topic: if end != none { end.value })
  }
  v(-mark-height)
  grid(columns: 100%, grid.header(block(height: mark-height, mark)), body)
}
