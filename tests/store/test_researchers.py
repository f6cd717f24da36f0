from researcher_crawler.people.records import Person
from researcher_crawler.store.researchers import KeptPaper, enrol, load_researchers, search_researchers


def paper(key, year, affiliation="", coauthor="架空 花子"):
    return KeptPaper(key, f"https://example.jp/{key}", year, coauthors=[coauthor], affiliation=affiliation)


def test_spellings_are_one_person_and_papers_add_up(store):
    first = enrol(store, Person("髙橋 一郎"), [paper("a", 2020, "北架空大学")])
    second = enrol(store, Person("高橋一郎"), [paper("a", 2020), paper("b", 2025, "虹ヶ丘大学")])
    assert second.id == first.id
    assert (second.name, second.affiliations) == ("髙橋 一郎", ["虹ヶ丘大学", "北架空大学"])
    assert load_researchers(store) == [second] == search_researchers(store, "虹ヶ丘", 10)


def test_namesakes_stay_apart_and_are_found_again(store):
    people = [Person("高橋一郎", ids={"orcid": number}) for number in ("0000-0001", "0000-0002")]
    ids = [enrol(store, person).id for person in people]
    assert len(set(ids)) == 2
    assert [enrol(store, person).id for person in people] == ids
    assert enrol(store, Person("高橋一郎"), others=ids).id not in ids
