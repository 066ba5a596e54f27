"""Recognise what a lecturer says that teaches nothing."""

from __future__ import annotations

import re

_DAY = (
    r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|tomorrow|tonight|midnight|noon|next week"
    r"|this week|next class|end of the week)"
)
_WORK = (
    r"(?:homeworks?|problem sets?|p-?sets?|assignments?|midterms?|exams?|quiz(?:zes)?|lab reports?"
    r"|essays?|projects?|papers?|readings?|labs?|drafts?|worksheets?|tests?)"
)
_WE = (
    r"(?:i|we)(?:'m|'re|'ll|'d|'ve| am| are| will| would| have)?(?: (?:just|also|now|first|then))?"
)
_GREETING = (
    r"^(?:hello|hi|hey|welcome|good (?:morning|afternoon|evening)|bye|goodbye|hold on|hang on"
    r"|thanks(?! to)|sorry)\b"
    r"|\b(?:welcome (?:back|to (?:the|this|our|today|lecture|week|class)|every)|thank you"
    r"|my name is"
    r"|thanks (?:for|every|a lot)|see you (?:all|next|on|in|then|tomorrow|later|soon)"
    r"|have a (?:good|great|nice) (?:day|week|one|night|break)|that's (?:it|all) for"
    r"|let's (?:get (?:started|going)|begin|wrap|stop|move on|take a (?:\S+ ){0,2}break)"
    r"|(?:out of|running low on) time|(?:like and|please|to) subscribe|excuse me)"
)
_SOUND_CHECK = (
    r"\b(?:can (?:you|y'all|every\w+|any\w+|people|folks)\b.{0,24}\b(?:hear|see (?:my|me|th)"
    r"|read th)"
    r"|(?:hear|see) me\b|hear you|(?:you're|you are|i'm|i was|i am"
    r"|you were) (?:still )?(?:on )?muted?"
    r"|unmute|mute yoursel|(?:my|the|your) mic\b|(?:my|your) (?:microphone|screen|camera|audio)"
    r"|is this (?:thing |mic\w* )?(?:on|working)\W*$|sound check|testing,? (?:testing|one|1)"
    r"|loud and clear|(?:start|stop)\w* (?:the )?recording|(?:is|are) being recorded"
    r"|recording (?:in progress|stopped)|are we recording|in the chat|breakout rooms?|the projector"
    r"|in the back (?:row|of the room)|whoops|oops|bear with me"
    r"|give me (?:a|one) (?:sec|second|moment|minute))"
)
_ADMIN = (
    r"\b(?:homework|problem sets?|p-?sets?\b|office hours|syllabus|midterms?\b(?! election)"
    r"|extra credit|recitations?|clicker|teaching assistants?|(?-i:TAs?)\b|gradescope|piazza|moodle"
    r"|(?:on|to) (?:canvas|blackboard|brightspace)\W*(?:$|by|and|after|before)|lecture notes"
    r"|(?:course|class) (?:web ?site|page|staff|forum)|(?:final|the|next|your|first) exams?\b"
    r"|(?:on|for) the (?:quiz|final|test)\W*$|(?:your|final) grades?|^late work"
    r"|late (?:penalty|submissions?)"
    rf"|{_WORK}\b.{{0,40}}\b(?:due\b(?! to)|deadline|graded|(?:on|by|is|until|for) {_DAY})"
    r"|(?:due|deadline|submit|hand\w* (?:\w+ )?in|turn\w* (?:\w+ )?in|no class"
    rf"|read)\b.{{0,40}}\b{_DAY}"
    rf"|(?:submit|upload|hand in|turn in) (?:your|the) {_WORK}|(?:in|do|the|these) exercises\b"
    r"|(?:read|reading is) chapters? \w+|e-?mail (?:me|us)\b|(?:send|sent) (?:me|us|you) an e-?mail"
    r"|fill (?:in|out) the (?:survey|form|evaluation)|(?:take|taking) attendance|sign-?up sheet"
    r"|class is cancel|feel free to|following content is provided|opencourseware|make a donation"
    r"|administr[ai]\w*trivia|administrivia|announcements?\W*$|(?:sub|cap)(?:titles|tions) by"
    r"|link (?:in the description|below))"
)
_SLIDES = (
    r"\b(?:(?:this|next|previous|last|that|these|my|following) slides?\b|the slides\b|slide \d"
    r"|on (?:the|your) (?:slide|board|handout)\b|(?:this|that) (?:picture|figure|diagram|chart|plot"
    r"|graph|photo|cartoon|animation) (?:here|shows|is)|laser pointer"
    r"|(?:this|that|these|those|i|we|you)\b.{0,25} (?:up|down|over|right) here\b"
    r"|(?:see|shown|have|got) here\b|here (?:you|we) (?:can )?(?:see|have)"
    r"|here(?:'s| is) an? (?:picture|photo))"
)
_SIGNPOST = (
    rf"^(?:but |then |first,? |next,? |today,? )*(?:{_WE} (?:going to|gonna|want to|like to) "
    r"|(?:i|we)(?:'ll| will) |let's |let me )(?:\w+ly |just |now |first |also |be )?"
    r"(?:talk|cover|discuss|show|tell|go (?:over|through|back|on)|get (?:to|into|back)|come back"
    r"|skip"
    r"|(?:take|have) a look|look at|mention|move on|start|finish|draw|write|see|try|switch|review)"
    r"(?!.*\b(?:which|where|because|called|is (?:an?|the|when)|that \w+ \w+)\b)"
    r"|\b(?:(?:next|last|this|today's|previous|later|future) (?:lecture|class|video)\b(?! of"
    r"|.* that )"
    r"|in (?:this|the) course\b(?! of)|today's topic"
    r"|(?:talk about|cover|get to) (?:\w+ ){1,3}(?:later|next time))"
)
_CLASSROOM = (
    r"\b(?:(?:of|many|most|some) (?:people|students) (?:think|guess)\b"
    r"|any (?:other |more |further )?(?:questions|guesses|ideas|thoughts|volunteers|takers)"
    r"|(?:does|did|can|has) (?:any|every|some)(?:one|body)"
    r"|any(?:one|body) (?:know|else|want|remember)"
    r"|who (?:can tell|knows|wants|remembers)|how many of you|raise your hands?|show of hands"
    r"|(?:that|this) make sense|what do you (?:all |guys )?think|if you have (?:any )?questions"
    r"|(?:good|great|excellent|nice) (?:question|guess|try)\b|go ahead\W*$"
    r"|(?:of you|you) (?:said|guessed|answered|voted|chose|picked|asked|wrote in|were asking)\b"
    r"|some(?:one|body) (?:just )?(?:said|says|asked|guessed|suggested)"
    r"|repeat (?:the|your) question)"
)
_ABANDONED = r"\b(?:an?|the|of|to|is|are|have|has|can|and|we|i|you)(?:\.\.\.|…)$"
_KINDS = (_GREETING, _SOUND_CHECK, _ADMIN, _SLIDES, _SIGNPOST, _CLASSROOM, _ABANDONED)
# Every kind begins where a word does, and it is quicker to try them only there.
_CHATTER = re.compile(rf"\b(?=\w)(?:{'|'.join(_KINDS)})", re.IGNORECASE)
_EMPTY = re.compile(
    r"(?:(?:okay|ok|all|right|alright|so|and|but|yes|yeah|yep|no|nope|not|quite|really|good|great"
    r"|cool|nice|perfect|awesome|fine|very|well|now|oh|wow|sure|exactly|correct|close|there|here|we"
    r"|you|i|go|are|is|it|it's|that|that's|this|let's|let|me|see|question|questions|anyone|anybody"
    r"|everyone|everybody|wait|please|know|mean|think|do|did|done|like|makes?|sense|got)\b\W*)+",
    re.IGNORECASE,
)
_PERSON = re.compile(r"\b(?:i|me|my|we|us|our|you|your|please)\b|^it\b", re.IGNORECASE)
_COURSE = re.compile(
    rf"\b(?:{_DAY}|{_WORK}|(?:this|the|in|after|before) (?:class|course)(?! of)|semester|lectures?"
    r"|week|videos|recordings?|e-?mail|survey|feedback|online|website|notes|grad(?:e[sd]?|ing)|late"
    r"|chapters?|worth|open.book|multiple.choice|calculators?|room \d+"
    r"|extension|upload\w*|post(?:ed)?|submit\w*|slides?|questions|announce\w*|remind\w*)\b",
    re.IGNORECASE,
)
_GUESS = re.compile(
    r"(?:is it|is that|maybe|i think|i guess)\b|(?!wh|how)(?:.*\?|\S+(?: \S+){0,3})$", re.I
)
_GUESS_WORDS = 12
_REJECTION = re.compile(
    r"(?:(?:um|uh|hmm|well|so|oh|okay),? )*(?:not (?:quite|exactly)|nope|no[,.]|close[,.]"
    r"|almost[,.]"
    r"|(?:that's an? )?(?:good|nice) (?:guess|try)|that's not (?:right|it|correct|quite))",
    re.IGNORECASE,
)


def is_chatter(sentence: str) -> bool:
    """Whether this is a greeting, a sound check, course admin, or talk of the slides or class."""
    sentence = sentence.replace("’", "'").strip()
    return bool(_EMPTY.fullmatch(sentence) or _CHATTER.search(sentence))


def may_be_admin(sentence: str) -> bool:
    """Whether the sentence, said next to chatter, is more of the same."""
    signs = len(_COURSE.findall(sentence))
    return signs > 0 and signs + bool(_PERSON.search(sentence)) > 1


def is_guess(sentence: str) -> bool:
    """Whether the sentence could be a student's answer."""
    return len(sentence.split()) <= _GUESS_WORDS and bool(_GUESS.match(sentence))


def rejects_guess(sentence: str) -> bool:
    """Whether the sentence opens by calling what was just said wrong."""
    return bool(_REJECTION.match(sentence))
