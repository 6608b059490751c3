// The actions and events. Their JSON, their secrets and their schemas all follow from this.
#include "games/maze/rules/game.h"

static int last_node(const void *any_setup)
{
    const struct maze_setup *setup = any_setup;
    return setup->board->node_count - 1;
}

static const struct term node = {TERM_NUMBER, .highest = last_node, .about = "A node's index."};

// clang-format off
static const struct form actions[] = {
    [ACTION_STEP] = {"step", "Steps to the next node.", HAS({"to", &node, AT(to)})},
    [ACTION_END_TURN] = {"endTurn", "Ends the turn early."},
    {0},
};

static const struct form events[] = {
    [EVENT_STEPPED] = {"stepped", "The robot moved.", HAS({"from", &node}, {"to", &node})},
    [EVENT_SPOTTED] = {"spotted", "It saw treasure.", HAS({"node", &node}), .is_secret = true},
    [EVENT_FOUND] = {"found", "It picked up treasure.", HAS({"node", &node})},
    [EVENT_REACHED_END] = {"reachedEnd", "It was first to the end.", HAS({"node", &node})},
    [EVENT_TURN_ENDED] = {"turnEnded", "Its turn ended.", HAS({"steps", &any_number})},
    [EVENT_ROUND_BEGAN] = {"roundBegan", "A round began.", HAS({"round", &any_number}),
                           .actor = BY_NULL},
    {0},
};
// clang-format on

const struct forms maze_forms = {actions, events, sizeof(struct action)};
