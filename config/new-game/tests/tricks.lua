test {
  name = "an ace beats a king",
  seats = 2,
  arrange = function(g)
    g.seats[1].hand:clear():add("KS")
    g.seats[2].hand:clear():add("AH")
  end,
  moves = {
    { 1, "play", card = "AH", refused = true },
    { 1, "play", card = "KS" },
    { 2, "play", card = "AH" },
  },
  winners = { 2 },
}
