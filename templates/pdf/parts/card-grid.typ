// How cards lie on a sheet of paper.
#import "card.typ": card-size
#import "look.typ": page-size

// Most printers cannot reach this much of each edge.
#let unprintable = 0.25in

// How many fit `across` and `down`. It needs a context.
#let card-grid() = {
  let count-along(side) = {
    let paper = page-size().at(side)
    assert(card-size.at(side) <= paper, message: "`card-size` does not fit the paper")
    calc.max(int((paper - 2 * unprintable) / card-size.at(side) + 0.001), 1)
  }
  (across: count-along("width"), down: count-along("height"))
}
