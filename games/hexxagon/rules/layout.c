#include "games/hexxagon/rules/layout.h"

#include "common/base/memory.h"
#include "games/hexxagon/rules/elements.h"

static uint64_t *set_at(const struct layout *layout, uint64_t *sets, int index)
{
    return sets + (size_t)index * (size_t)layout->words;
}

static uint64_t *make_sets(const struct layout *layout, int count)
{
    return memory_zeroed((size_t)count * (size_t)layout->words * sizeof(uint64_t));
}

static int count_cells(const struct layout *layout, const uint64_t *set)
{
    int count = 0;
    for (int word = 0; word < layout->words; word++)
        count += __builtin_popcountll(set[word]);
    return count;
}

bool hexx_layout_is_near(const struct layout *layout, int a, int b)
{
    return bits_have(set_at(layout, layout->near, a), b);
}

bool hexx_layout_is_far(const struct layout *layout, int a, int b)
{
    return bits_have(set_at(layout, layout->far, a), b);
}

void hexx_layout_spread(const struct layout *layout, uint64_t cells[WORDS_MAX], bool with_jumps)
{
    uint64_t done[WORDS_MAX] = {0};
    for (int word = 0; word < layout->words;) {
        uint64_t waiting = cells[word] & ~done[word];
        if (!waiting) {
            word++;
            continue;
        }
        int cell = word * WORD_BITS + __builtin_ctzll(waiting);
        bits_add(done, cell);
        for (int i = 0; i < layout->words; i++)
            cells[i] |= set_at(layout, layout->near, cell)[i] |
                        (with_jumps ? set_at(layout, layout->far, cell)[i] : 0);
        word = 0;
    }
}

// `numbers` gives the cell for each of the board's, or NOWHERE for a hole. A jump may cross a hole.
static void link_cell(struct layout *layout, const struct board *board, const int *numbers,
                      int cell)
{
    const struct board_cell *origin = &board->cells[layout->on_board[cell]];
    uint64_t *near = set_at(layout, layout->near, cell);
    uint64_t *far = set_at(layout, layout->far, cell);
    for (int i = 0; i < origin->neighbour_count; i++) {
        if (numbers[origin->neighbours[i]] != NOWHERE)
            bits_add(near, numbers[origin->neighbours[i]]);
    }
    for (int i = 0; i < origin->neighbour_count; i++) {
        const struct board_cell *crossed = &board->cells[origin->neighbours[i]];
        for (int j = 0; j < crossed->neighbour_count; j++) {
            int target = numbers[crossed->neighbours[j]];
            if (target != NOWHERE && target != cell)
                bits_add(far, target);
        }
    }
    for (int word = 0; word < layout->words; word++)
        far[word] &= ~near[word];
}

static void find_edge(struct layout *layout)
{
    int links = 0;
    for (int cell = 0; cell < layout->cell_count; cell++)
        links += count_cells(layout, set_at(layout, layout->near, cell));
    for (int cell = 0; cell < layout->cell_count; cell++) {
        if (count_cells(layout, set_at(layout, layout->near, cell)) * layout->cell_count < links)
            bits_add(layout->edge, cell);
    }
}

static void find_islands(struct layout *layout)
{
    uint64_t seen[WORDS_MAX] = {0};
    layout->islands = make_sets(layout, ISLANDS_MAX);
    for (int cell = 0; cell < layout->cell_count && layout->island_count < ISLANDS_MAX; cell++) {
        if (bits_have(seen, cell))
            continue;
        uint64_t island[WORDS_MAX] = {0};
        bits_add(island, cell);
        hexx_layout_spread(layout, island, false);
        for (int word = 0; word < WORDS_MAX; word++)
            seen[word] |= island[word];
        int size = count_cells(layout, island);
        if (size >= ISLAND_CELLS_MIN && size < layout->cell_count)
            memcpy(set_at(layout, layout->islands, layout->island_count++), island,
                   (size_t)layout->words * sizeof *island);
    }
}

static int choose_width(int cell_count)
{
    if (cell_count <= WORD_BITS)
        return 1;
    return cell_count <= 2 * WORD_BITS ? 2 : WORDS_MAX;
}

bool hexx_layout_compile(struct layout *layout, const struct board *board,
                         struct problems *problems)
{
    if (board->cell_count > CELLS_MAX)
        return problems_error(problems, NO_SITE, "A board has at most %d cells, not %d.", CELLS_MAX,
                              board->cell_count);
    int numbers[CELLS_MAX];
    for (int i = 0; i < board->cell_count; i++) {
        numbers[i] = hexx_is_hole(&board->cells[i]) ? NOWHERE : layout->cell_count++;
        if (numbers[i] != NOWHERE) {
            layout->on_board[numbers[i]] = i;
            bits_add(layout->all, numbers[i]);
        }
    }
    layout->words = choose_width(layout->cell_count);
    layout->near = make_sets(layout, layout->cell_count + 1);
    layout->far = make_sets(layout, layout->cell_count + 1);

    int jump_ends = 0;
    for (int cell = 0; cell < layout->cell_count; cell++) {
        link_cell(layout, board, numbers, cell);
        int jumps = count_cells(layout, set_at(layout, layout->far, cell));
        if (jumps > JUMPS_MAX)
            return problems_error(
                problems,
                problem_site_on(board, (struct board_place){PLACE_CELL, layout->on_board[cell]}),
                "At most %d cells may be a jump away from one cell, not %d.", JUMPS_MAX, jumps);
        jump_ends += jumps;
    }
    // Two cells a jump apart give one move at most. The 1 is the pass.
    layout->moves_max = layout->cell_count + jump_ends / 2 + 1;
    find_edge(layout);
    find_islands(layout);
    return true;
}

void hexx_layout_free(struct layout *layout)
{
    free(layout->near);
    free(layout->far);
    free(layout->islands);
}
