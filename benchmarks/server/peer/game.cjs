// Coucou for boardgame.io, written to be as cheap there as it can be: a small state, no undo,
// the whole deal in one phase, and a view that hides every card but the player's own.

const CHIPS = 5;
const KING = 12;
const PACK = Array.from({ length: 52 }, (_, card) => card);

const rank = (card) => card >> 2;

/** The seats still in, from the one after `seat` round to `seat` itself. */
function seatsAfter(seat, chips) {
  return chips.map((_, step) => (seat + 1 + step) % chips.length).filter((s) => chips[s] > 0);
}

function deal(G, random) {
  const pack = random.Shuffle(PACK);
  G.order = seatsAfter(G.dealer, G.chips);
  G.dealer = G.order.at(-1);
  G.hands = G.chips.map((chips) => (chips > 0 ? pack.pop() : null));
  G.hands[G.dealer] = Math.max(G.hands[G.dealer], pack.pop(), pack.pop());
  G.talon = pack.pop();
  G.position = 0;
}

function showdown(G, random) {
  const lowest = Math.min(...G.order.map((seat) => rank(G.hands[seat])));
  const losers = G.order.filter((seat) => rank(G.hands[seat]) === lowest);
  if (losers.length < G.order.length) {
    for (const seat of losers) G.chips[seat] -= 1;
  }
  G.shown = G.hands;
  if (G.chips.filter(Boolean).length === 1) G.chips.fill(CHIPS);
  G.dealer = seatsAfter(G.dealer, G.chips)[0];
  deal(G, random);
}

function passOn(G, random, happened) {
  G.happened = happened;
  G.shown = null;
  G.position += happened === "refused" ? 2 : 1;
  if (G.position >= G.order.length - 1) showdown(G, random);
}

function keep({ G, random }) {
  passOn(G, random, "kept");
}

function swap({ G, random }) {
  const seat = G.order[G.position];
  const neighbour = G.order[G.position + 1];
  const wanted = neighbour === G.dealer ? G.talon : G.hands[neighbour];
  const refused = rank(wanted) === KING;
  if (!refused) {
    if (neighbour !== G.dealer) G.hands[neighbour] = G.hands[seat];
    G.hands[seat] = wanted;
  }
  passOn(G, random, refused ? "refused" : "swapped");
}

const awaited = ({ G }) => G.order[G.position];

module.exports = {
  name: "coucou",
  disableUndo: true,
  setup({ ctx, random }) {
    const G = { chips: Array(ctx.numPlayers).fill(CHIPS), dealer: random.Die(ctx.numPlayers) - 1 };
    deal(G, random);
    return G;
  },
  moves: { keep: { move: keep, client: false }, swap: { move: swap, client: false } },
  turn: { maxMoves: 1, order: { first: awaited, next: awaited } },
  playerView: ({ G: { hands, talon, ...known }, playerID }) => ({
    ...known,
    card: hands[playerID],
  }),
};
