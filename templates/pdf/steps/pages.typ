// Draws some of the book's pages as they were planned.
#import "../style.typ": data
#import "../parts/flow/drawing.typ": drawn
#import "../parts/flow/pieces.typ": in-columns
#import "../parts/look.typ": book-type
#import "../parts/passages.typ": pieces-of
#import "../parts/slots.typ": piece-slot

#show: book-type
#set page(footer: block(width: 100%, piece-slot("footer")))

#in-columns(data.narrowest, context {
  let set-again = data.passages.pairs().map(((key, given)) => (key, pieces-of(given))).to-dict()
  for own in data.slabs { drawn(own, set-again) }
})
