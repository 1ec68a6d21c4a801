// What the columns are filled with. mdcforge plans the pages from the pieces' sizes.
#import "../look.typ": column-width
#import "../words.typ": within

// A paragraph, a heading, a stat block or the like, with the gap `above` it, for a band of so many `columns`.
// A `sticky` piece stays with the next, and a `fluid` one may be broken between its lines.
// A picture can `give` some more height to fill a column. A `body` may be a function of the height that is added.
// A title or a paragraph has a `wide` form too, for when it spans the page.
// A block has a `topic`, which is named where it is broken. A paragraph has the `pitch` from one line to the next.
// One that `is-printed` is set once and copied into its place, unless it must be broken there.
#let piece(
  body,
  wide: none,
  columns: 2,
  above: 9pt,
  sticky: false,
  fluid: false,
  is-picture: false,
  is-printed: false,
  give: 0pt,
  topic: none,
  pitch: none,
) = (
  body: body,
  wide: wide,
  columns: columns,
  above: above,
  sticky: sticky,
  fluid: fluid,
  is-picture: is-picture,
  is-printed: is-printed,
  give: give,
  topic: topic,
  pitch: pitch,
  name: none,
  joins: false,
)

// The pieces of one entry. The first is its title, and each of the others `joins` the one before.
#let together(name, pieces) = {
  pieces.enumerate().map(((at, own)) => own + (name: name, joins: at > 0, is-printed: not own.is-picture))
}

#let body-of(own, added) = if type(own.body) == function { (own.body)(added) } else { own.body }

// No word is left wider than a column, of which the page has at most `count`.
#let in-columns(count, body) = context within(column-width(count) - 2em.to-absolute(), body)
