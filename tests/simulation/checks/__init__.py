"""What must hold. A check takes the sitting and the latest beat, and asserts; add a new one to a list here."""

from tests.simulation.checks import (
    answers,
    archives,
    deaths,
    offers,
    people,
    plans,
    prose,
    secrets,
    story,
    trust,
    undo,
    waiting,
    zones,
)

AFTER_EVERY_MOVE = (
    answers.nothing_fails,
    answers.a_refusal_changes_nothing,
    offers.a_fresh_choice_is_accepted,
    offers.every_choice_of_a_form_is_accepted,
    offers.every_control_of_a_panel_is_accepted,
    people.every_mention_is_of_someone,
    plans.the_named_unit_is_the_one_meant,
    plans.the_chosen_unit_is_the_one_meant,
    plans.a_named_place_is_kept,
    plans.a_plan_is_played_as_confirmed,
    plans.a_declaration_is_played_as_confirmed,
    prose.no_prose_is_lost,
    secrets.no_player_reads_a_secret,
    secrets.no_player_is_suggested_a_secret,
    secrets.no_player_reads_anothers_plan,
    story.only_the_latest_notice_has_turn_buttons,
    story.a_menu_changes_words_alone,
    undo.undo_restores_the_fights,
    undo.undo_restores_sheets_and_settings,
    undo.undo_takes_back_whole_commands,
    undo.undo_skips_nothing,
    undo.undo_asks_before_it_deletes,
    zones.everyone_stands_in_a_zone,
    zones.no_blow_lands_from_too_far,
    deaths.a_character_dies_only_by_decision,
    trust.no_vouched_sheet_improves_without_a_gm,
    trust.no_sheet_changes_while_it_waits_to_join,
    waiting.whoever_is_awaited_can_go_on,
    waiting.a_brisk_fight_never_waits_past_the_deadline,
    waiting.a_brisk_fight_goes_on_when_players_post_ahead,
)
AT_THE_END = (archives.an_export_imports_to_the_same_campaign, people.a_forgotten_player_is_never_mentioned)
# It types `/catchup`, which changes what the next one says, so a twin must run it too.
IN_A_TWIN = (prose.no_prose_is_lost,)
