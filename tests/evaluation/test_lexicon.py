from masc_engine.lexicon.words import antonyms, derivations, irregular_forms, synonyms, verb_classes


def test_synonyms_go_by_part_of_speech_and_sense():
    assert "automobile" in synonyms("car", "NOUN")
    assert synonyms("car", "VERB") == ()
    assert "allege" in set(synonyms("say", "VERB", senses=2)) - set(synonyms("say", "VERB"))


def test_relations_hold_both_ways():
    assert "fall" in antonyms("rise") and "rise" in antonyms("fall")
    assert "destruction" in derivations("destroy") and "destroy" in derivations("destruction")


def test_related_verbs_share_a_class():
    assert verb_classes("destroy") & verb_classes("demolish")
    assert not verb_classes("destroy") & verb_classes("say")


def test_irregular_forms():
    assert irregular_forms()["went"] == "go"
