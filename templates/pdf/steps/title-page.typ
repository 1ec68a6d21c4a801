// The book's first page, which also gives the file its title and authors.
#import "../style.typ": data
#import "../parts/cover.typ": cover
#import "../parts/look.typ": book-type

#set document(title: data.supplement.title, author: data.supplement.authors, date: none)
#show: book-type
#cover(data.supplement, data.cover)
// This page is thrown away. It stands for the rest of the book, so that a cover may end in a page break.
#pagebreak(weak: true)
#box()
