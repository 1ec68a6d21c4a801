// Refusing page settings with which the planned columns would come out wrong.
#import "look.typ": page-room

// It must be alone on a page.
#let page-check() = layout(size => {
  // A part of the book does not know whether it starts on the left or on the right.
  let is-mirrored = type(page.margin) == dictionary and "inside" in page.margin
  let is-as-planned = ("width", "height").all(side => calc.abs(size.at(side) - page-room().at(side)) < 0.1pt)
  assert(not is-mirrored, message: "the book cannot have `inside` and `outside` margins, so give `margin` an `x`")
  assert(is-as-planned, message: "`set page` leaves other room than `page-room`, so change `#let margin` instead")
  assert(page.footer == auto, message: "`book-type` cannot set the footer, so change the one in parts/pages.typ")
})
