local function last_prize(g)
  g.prizes:clear()
  g.offer:clear():add("QD")
end

test {
  name = "the highest bid scores the prize, and an ace is the lowest",
  arrange = last_prize,
  moves = { { 2, "bid", card = "2H" }, { 2, "bid", card = "3H", refused = true }, { 1, "bid", card = "AC" } },
  check = function(g) assert(g.seats[2].score == 12) end,
  winners = { 2 },
}

test {
  name = "a shared highest bid scores for nobody",
  seats = 3,
  arrange = last_prize,
  moves = { { 1, "bid", card = "KC" }, { 2, "bid", card = "KH" }, { 3, "bid", card = "2S" } },
  winners = { 1, 2, 3 },
}

test {
  name = "a seat that has resigned bids its lowest, and cannot win",
  seats = 3,
  arrange = last_prize,
  moves = { { 1, "bid", card = "5C" }, { 2, "bid", card = "5H" }, { 3, "resign" } },
  check = function(g) assert(g.seats[3].bids.top.key == "AS") end,
  winners = { 1, 2 },
}
