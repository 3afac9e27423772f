/* Nothing is lost: to signals, full disks, rival runs, or odd places to save. */
#include "base/files.h"
#include "bench.h"

#include "physics/base/cores.h"
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

TEST(standard_output_is_added_to_and_never_replaced) {
    SUCCEEDS("echo before >log; { jostle run pi --steps 2 --stats -; jostle run pi --out -; echo "
             "after; } >>log");
    const char *log = text_of("log");
    CHECK(!strncmp(log, "before\nstep,time", 16));
    CONTAINS(log, "\n{\n  \"jostle\": 3");
    CONTAINS(log, "}\nafter\n");
}

#define ONCE_RECORDING                                                                             \
    "& while [ \"$(cat s.csv 2>/dev/null | wc -l)\" -lt 3 ]; do sleep 0.05; done; "
#define WHOLE_ROWS                                                                                 \
    "awk -F, 'FNR == 1 {n = NF} NF != n {exit 1}' s.csv c.csv && [ -z \"$(tail -c 1 s.csv)$(tail " \
    "-c 1 c.csv)\" ]"

TEST(a_signal_leaves_complete_files_and_a_kill_whole_rows) {
    SUCCEEDS(
        "rm -f s.csv; jostle run gas --count 500 --steps 100000000 --json --out end.json " RECORDS
        " >summary " ONCE_RECORDING "kill -HUP $!; wait $!");
    EQUAL(lines_in("s.csv"), 1 + (size_t)number_in("summary", "steps"));
    NEAR_TO(number_in("end.json", "step"), number_in("summary", "steps"), 0);
    SUCCEEDS("rm -f s.csv; jostle run gas --count 500 --steps 100000000 " RECORDS ONCE_RECORDING
             "kill -KILL $!; wait; " WHOLE_ROWS);
}

TEST(a_full_disk_leaves_whole_rows_and_the_old_scene) {
    put_file("old.json", "precious");
    EQUAL(shell("ulimit -f 40; jostle run gas --count 500 --out old.json --stats s.csv --contacts "
                "c.csv"),
          1);
    CONTAINS(text_of("stderr"), "c.csv");
    CONTAINS(text_of("stderr"), "old.json");
    assert_string_equal(text_of("old.json"), "precious");
    SUCCEEDS(WHOLE_ROWS);
    EQUAL(shell("ulimit -f 400; jostle run pile --count 50 --trace t.xyz"), 1);
    CHECK(lines_in("t.xyz") > 0 && lines_in("t.xyz") % (2 + 4 + 50) == 0);
}

TEST(ctrl_c_finishes_the_outputs_and_then_ends_the_program_unless_it_is_ignored) {
    SUCCEEDS("rm -f s.csv; env --default-signal=INT jostle run gas --count 500 --steps 100000000 "
             "--json --out end.json " RECORDS " >summary " ONCE_RECORDING
             "kill -INT $!; wait $!; [ $? = 130 ]");
    CONTAINS(text_of("summary"), "\"interrupted\": true");
    NEAR_TO(number_in("end.json", "step"), number_in("summary", "steps"), 0);
    SUCCEEDS(
        "rm -f s.csv; env --ignore-signal=INT jostle run gas --count 500 --steps 100000000 " RECORDS
            ONCE_RECORDING "kill -INT $!; sleep 0.3; kill -TERM $! && wait $!");
}

TEST(rival_runs_leave_one_whole_file_and_a_dead_runs_draft_is_swept_up) {
    SUCCEEDS("mkdir shared && touch -d yesterday shared/.jostle-draft-abcdef shared/.mine && for "
             "seed in 1 2 3 4 5 6; do "
             "jostle run pile --count 2000 --steps 1 --seed $seed --out shared/s.json & done; "
             "wait; jostle run shared/s.json --steps 1");
    SUCCEEDS("LC_ALL=C ls -A shared");
    assert_string_equal(text_of("stdout"), ".mine\ns.json\n");
}

TEST(standard_error_is_added_to_and_a_loop_of_links_is_left_alone) {
    SUCCEEDS("echo before >log; jostle run pi --steps 2 --stats /dev/stderr 2>>log");
    CHECK(!strncmp(text_of("log"), "before\nstep,time", 16));
    EQUAL(shell("ln -s one.json two.json; ln -s two.json one.json; jostle run pi --steps 2 --out "
                "one.json"),
          1);
    CONTAINS(text_of("stderr"), "one.json");
    SUCCEEDS("[ -L one.json ]");
}

/* Root is made to keep to the permissions. */
TEST(a_writable_file_in_a_closed_folder_is_saved_and_a_new_one_refused_before_the_run) {
    const char *plainly = geteuid() ? "" : "setpriv --bounding-set -dac_override";
    if (shell("%s true", plainly)) skip();
    SUCCEEDS("mkdir closed && touch closed/s.json && chmod 555 closed && %s jostle run pi --steps "
             "7 --out closed/s.json",
             plainly);
    NEAR_TO(number_in("closed/s.json", "step"), 7, 0);
    EQUAL(shell("%s jostle run pi --out closed/new.json --stats never.csv", plainly), 1);
    CHECK(!file_exists("never.csv"));
    SUCCEEDS("chmod 755 closed");
}

TEST(a_containers_quota_is_read_in_both_of_its_forms) {
    SUCCEEDS("mkdir -p new old/cpu free && echo '250000 100000' >new/cpu.max && echo 'max 100000' "
             ">free/cpu.max && "
             "echo 50000 >old/cpu/cpu.cfs_quota_us && echo 100000 >old/cpu/cpu.cfs_period_us");
    EQUAL(jo_quota_in("new"), 3);
    EQUAL(jo_quota_in("old"), 1);
    EQUAL(jo_quota_in("free"), 0);
}

TEST(a_save_keeps_the_owner_the_attributes_and_the_links_of_a_file) {
    for (int linked = 0; linked < 2; linked++) {
        struct stat before, after;
        char note[8] = "";
        SUCCEEDS("echo old >kept.json && chmod 640 kept.json && %s",
                 linked ? "ln kept.json twin.json" : ":");
        (void)!chown("kept.json", 1234, 4321); /* Only root may. */
        bool noted = setxattr("kept.json", "user.note", "mine", 4, 0) == 0;
        CHECK(!stat("kept.json", &before));
        SUCCEEDS(
            "jostle run cradle --steps 1 --out kept.json && ! ls -A | grep -e draft -e saved-");
        CHECK(!stat("kept.json", &after) && after.st_uid == before.st_uid &&
              after.st_gid == before.st_gid && after.st_mode == before.st_mode);
        CHECK(!noted ||
              (getxattr("kept.json", "user.note", note, 7) == 4 && !strcmp(note, "mine")));
        CONTAINS(text_of(linked ? "twin.json" : "kept.json"), "cradle");
    }
}

TEST(a_record_that_another_run_is_writing_is_left_alone) {
    put_file("busy.csv", "theirs\n");
    EQUAL(shell("flock busy.csv jostle run cradle --stats busy.csv"), 1);
    CONTAINS(text_of("stderr"), "another run is writing it");
    assert_string_equal(text_of("busy.csv"), "theirs\n");
}
