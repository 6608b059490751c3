#include "games/maze/tests/table.h"

TEST(a_turn_is_up_to_three_steps)
{
    start_game(2, ROWS("S....", "S...E"));
    play("EE");
    ck_assert_int_eq(table.state.turn, 0);
    assert_contains(state_for(0), "\"stepsLeft\":1");
    play("E");
    ck_assert_int_eq(table.state.robots[0].node, node_at(4, 1));
    ck_assert_int_eq(table.state.turn, 1);
    play("E.");
    ck_assert_str_eq(events_for(0), "[{\"type\":\"turnEnded\",\"seat\":1,\"steps\":1},"
                                    "{\"type\":\"roundBegan\",\"seat\":null,\"round\":2}]");
}

TEST(a_step_goes_to_a_neighbour)
{
    start_game(1, ROWS("S..", "..E"));
    const int nodes[] = {node_at(1, 1), node_at(3, 1), node_at(2, 2)};
    for (int i = 0; i < 3; i++) {
        ck_assert(!try_action((struct action){ACTION_STEP, nodes[i]}));
        ck_assert_str_eq(table.error.code, "notANeighbour");
    }
}

TEST(the_rim_a_wall_and_a_robot_each_close_a_node)
{
    start_game(2, ROWS("#S.E", ".S.."));
    ck_assert_str_eq(refusal_of('N'), "onTheRim");
    ck_assert_str_eq(refusal_of('W'), "walled");
    ck_assert_str_eq(refusal_of('S'), "occupied");
    ck_assert_int_eq(table.state.steps_taken, 0);
}

TEST(a_wall_on_a_border_closes_both_its_ends)
{
    start_game(1, ROWS("S..E", "-..."));
    ck_assert_str_eq(refusal_of('S'), "walled");
    play("E");
    ck_assert_str_eq(refusal_of('S'), "walled");
    play("ES");
}

TEST(treasure_is_worth_two_and_is_taken_once)
{
    start_game(1, ROWS("S$$.E"));
    put_treasure((int[]){node_at(2, 1), NOWHERE});
    play("E");
    assert_contains(events_for(VIEWER_SPECTATOR), "\"found\"");
    play("EW");
    ck_assert_int_eq(maze_score(&table.state, 0), 2);
}

TEST(only_the_first_to_an_end_gains_three_and_the_round_is_played_out)
{
    start_game(3, ROWS("S..", "SE.", "SE."));
    play(".E.");
    ck_assert_int_eq(table.state.turn, 2);
    play("E.");
    struct result result = game_result();
    ck_assert_str_eq(result.reason, "endReached");
    ck_assert_uint_eq(result.winners, seat_bit(1));
    ck_assert_int_eq(result.scores[1], 3);
    ck_assert_int_eq(result.scores[2], 0);
}

TEST(two_treasures_beat_the_race)
{
    start_game(2, ROWS("SE..$", "S$$.$"));
    put_treasure((int[]){node_at(2, 2), node_at(3, 2), NOWHERE});
    play("E.EE.");
    ck_assert_uint_eq(game_result().winners, seat_bit(1));
}

TEST(the_game_stops_after_a_hundred_rounds_and_a_tie_is_shared)
{
    start_game(2, ROWS("SSE"));
    for (int turn = 0; turn < 199; turn++)
        play(".");
    ck_assert_int_eq(table.state.round, 100);
    play(".");
    ck_assert_str_eq(game_result().reason, "maxRounds");
    ck_assert_uint_eq(game_result().winners, seat_bit(0) | seat_bit(1));
}

TEST(alone_a_player_wins_only_by_reaching_the_end)
{
    start_game(1, ROWS("SE"));
    play("E.");
    ck_assert_uint_eq(game_result().winners, seat_bit(0));

    start_game(1, ROWS("SE"));
    table.state.round = ROUNDS_MAX;
    play(".");
    ck_assert_uint_eq(game_result().winners, 0);

    start_game(1, ROWS("SE"));
    resign(0);
    ck_assert_str_eq(game_result().reason, "abandoned");
    ck_assert_uint_eq(game_result().winners, 0);
}

TEST(a_seat_out_of_time_stands_still)
{
    start_game(2, ROWS("S.SE"));
    union action_space action;
    referee_default_action(REFEREE(table.rules), &table.state, 0, &action);
    ck_assert(try_action(*(struct action *)&action));
    ck_assert_int_eq(table.state.robots[0].node, node_at(1, 1));
    ck_assert_int_eq(table.state.turn, 1);
}

TEST(a_robot_that_resigns_leaves_the_board_and_cannot_win)
{
    start_game(3, ROWS("S$SS.E"));
    play("E");
    resign(0);
    ck_assert_int_eq(table.state.turn, 1);
    play("WW..");
    ck_assert_int_eq(table.state.turn, 1);
    resign(2);
    struct result result = game_result();
    ck_assert_int_eq(result.scores[0], 2);
    ck_assert_uint_eq(result.winners, seat_bit(1));
}
