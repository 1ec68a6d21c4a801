// Draws some of the book's pages as they were planned.
#import "../style.typ": data
#import "../parts/flow/drawing.typ": drawn
#import "../parts/flow/pieces.typ": in-columns
#import "../parts/look.typ": book-type
#import "../parts/passages.typ": pieces-of
#import "../parts/slots.typ": piece-slot

#show: book-type
#set page(footer: block(width: 100%, piece-slot("footer")))

// A part does not know whether it starts on the left or on the right.
#context if type(page.margin) == dictionary {
  assert("inside" not in page.margin, message: "the book cannot have `inside` and `outside` margins, so give it `x`")
}

#in-columns(data.narrowest, context {
  let set-again = data.passages.pairs().map(((key, given)) => (key, pieces-of(given))).to-dict()
  for own in data.slabs { drawn(own, set-again) }
})
