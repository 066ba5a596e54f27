"""The closed classes of words that turning a statement into a question depends on."""

from __future__ import annotations


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


SPEAKERS = _set("i we you me us 's ’s myself ourselves yourself thou thee ye")
POINTERS = _set("this that these those")
RELATIVES = _set("which that who whom")
SINGULAR = _set("it its")
PLURAL = _set("they them their")
HE, SHE = _set("he him his"), _set("she her")
PERSONAL = SINGULAR | PLURAL | HE | SHE

MEN = _set(
    """man boy king prince father son brother husband uncle lord emperor grandfather lad youth
    gentleman sir mr master fisherman huntsman monk knight wizard"""
)
WOMEN = _set(
    """woman girl queen princess mother daughter sister wife aunt lady empress grandmother maiden
    maid witch mrs miss widow stepmother bride lassie goddess"""
)
PEOPLE = (
    MEN
    | WOMEN
    | _set(
        """person people child baby parent friend neighbor neighbour student teacher doctor patient
        nurse farmer worker soldier sailor servant slave settler citizen voter leader president
        governor senator judge lawyer officer merchant trader buyer seller consumer customer owner
        investor manager employer employee researcher scientist economist chemist physicist
        biologist historian philosopher engineer programmer developer user author writer artist poet
        priest peasant colonist immigrant hunter miller tailor shepherd stranger guest thief robber
        captain chief villager traveler traveller beggar giant dwarf fairy troll ogre"""
    )
)
#: In a story these are characters.
ANIMALS = _set(
    """fox wolf bear lion tiger cat dog hare rabbit mouse rat bird crow frog toad monkey horse goat
    pig hen cock duck goose fish snake dragon tortoise turtle owl eagle deer ant spider donkey"""
)

#: Nouns that name nothing until something is added to them.
VAGUE = _set(
    """thing stuff way one lot bit kind sort type idea point problem issue reason result answer
    question example case approach method process part step fact something anything everything
    nothing someone somebody everyone everybody nobody anyone other rest time number value goal
    difference guy side end feature situation trick key name term word story couple bunch course
    effect purpose advantage solution output input first second last next today"""
)
#: Nouns that a name is often put before: "the pituitary gland".
CLASSES = _set(
    """method function command library algorithm model layer operator argument flag key protocol
    act law treaty amendment party principle theory theorem effect equation rule test gland
    muscle nerve artery bone hormone system membrane region mode format metric"""
)
#: Adjectives that point at something said or shown, or that add nothing to a name.
EMPTY_ADJECTIVES = _set(
    """other same different first second third last next previous following above whole entire
    main basic real only good great nice cool interesting important big little small new simple
    particular specific certain such many much few several more most very own actual final"""
)
#: Left out of every question.
PADDING = _set(
    """just really actually basically simply also then now here therefore thus however indeed
    essentially obviously literally again still already even definitely certainly hence pretty
    anyway instead finally"""
)

#: Verbs of running a lesson, when the speaker or the listener is their subject.
TALK = _set(
    """see look talk say tell think know want like go come show mention discuss cover start begin
    learn remember recall notice note imagine suppose guess hope mean try ask hear feel wonder let
    explain study dive do be have understand assume consider introduce focus watch read forget
    recommend encourage believe expect finish continue love take give"""
)
#: Verbs that vouch for the clause that follows them.
VOUCHING = _set(
    """see know mean turn be show find notice note remember recall realize realise learn discover
    prove imply tell observe conclude demonstrate reveal understand"""
)
#: Verbs that lean on the infinitive after them: "tends to rise".
LEANING = _set("go have need tend begin start continue seem want try decide get manage")
#: Verbs of getting someone or something to act: "allows cells to divide".
URGING = _set(
    "allow enable cause force help ask tell order require want encourage persuade lead permit urge"
)
SAYING = _set("say cry ask answer reply shout exclaim whisper")
#: Verbs whose subject has a mind.
MINDED = SAYING | _set("know believe think want decide hope fear wish feel promise argue agree")
NAMING = _set("call name term know refer")
#: Verbs whose numbered roles can be places.
PLACING = _set(
    """store find locate occur live go put place lie sit stand hide keep travel arrive stay happen
    move run fly walk send carry settle sleep return originate save reside come bring flow"""
)
#: Verbs that no "do" can stand for.
STATES = _set(
    """be have mean contain include consist depend seem become know want need like belong equal
    remain exist lack involve require represent refer correspond range look feel think say get
    occur happen see hear call tend lie love wish cost own"""
)

CONDITIONS = _set("if when whenever unless once after before until while as")
DIRECTIONS = _set("up down out off back away apart together over forward")
MEANS = _set("by through via using with")
#: An adverbial that opens with one of these narrows a question.
NARROWING = _set("in for with on at from of to without by")
PLACES = _set("in on at inside within under near behind beneath into onto outside beside to")
