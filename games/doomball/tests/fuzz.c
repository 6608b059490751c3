// The two ways of writing a battlefield.
#include "server/runtime/text.h"
#include "tests/fuzz/target.h"

static void make_seeds(struct seeds *seeds)
{
    seeds->add(seeds,
               text_bytes("Ford\n^....^\n.=..!.\n..##..\nYY.YYY\n......\n.-..-.\n......\n......\n"
                          "rangers 1 1\nmage 1 4\norc.troll 5 2\n"));
    seeds->add(seeds,
               text_bytes("{\"terrain\":[\"^....^\",\".=..!.\",\"..##..\",\"YY.YYY\",\"......\","
                          "\".-..-.\",\"......\",\"......\"],\"units\":[\"troll 5 2\"]}"));
}

FUZZ_TARGET(battlefield, make_seeds, fuzz_map)
