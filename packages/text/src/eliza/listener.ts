/** The built-in script: a patient listener. */
export const LISTENER_SCRIPT = /* @__PURE__ */ (() => String.raw`# A patient listener.
greeting: Hello. What is on your mind today?
farewell: Goodbye. Thank you for talking it over.
quit: bye|goodbye|quit|exit

# Where two reflections start at the same word, the earlier one wins.
reflect: i am|i'm -> you are
reflect: am i -> are you
reflect: i was -> you were
reflect: i wasn't -> you weren't
reflect: you are|you're -> I am
reflect: you aren't -> I am not
reflect: are you -> am I
reflect: you were -> I was
reflect: you weren't -> I wasn't
reflect: i|me -> you
reflect: my -> your
reflect: mine -> yours
reflect: myself -> yourself
reflect: your -> my
reflect: yours -> mine
reflect: yourself -> myself
# "You" is a subject where a clause starts or a helping verb follows, and otherwise an object.
reflect: you(?= \w)(?<=(?:^|\b(?:that|because|if|when|what|why|how|and|but|thinks?|said|wish|hope) )you) -> I
reflect: you(?='| (?:can|could|will|would|should|do|did|have|had|never|always)(?:n't)?\b) -> I
reflect: you -> me

rule 100: \b(?:suicid\w{1,3}|kill myself|hurt myself|end my life|want to die)\b
  reply: I am only a program, and this matters too much for one. Please call a crisis line or someone you trust now.

rule 50: \b(?:computer|machine|robot|program|chatbot)s?\b
  reply: How is it for you to talk to a program?
  reply: What would you hope that a machine could do for you?

rule 40: \bi (?:dreamed|dreamt) ([^,;]+)
  reply: What did you feel on waking, after you dreamed $1?
rule 40: \bi remember ([^,;]+)
  reply: You remember $1. What brings that back today?
  reply: What else comes with that memory?

rule 30: \bmy (mother|mum|mom|father|dad|parents|sister|brother|wife|husband|partner|son|daughter|family)\b
  reply: How do you get on with your $1?
  reply: What would you like your $1 to understand?
  later: A while ago you spoke of your $1. Shall we go back to that?

rule 25: \bi(?: am|'m| feel) (?:so |very |really )?(sad|unhappy|depressed|lonely|anxious|worried|tired|angry)\b
  reply: That sounds hard. When did you start to feel $1?
  reply: Is there a time of day when you feel less $1?
rule 25: \bi(?: am|'m| feel) (?:so |very |really )?(happy|glad|better|excited|proud)\b
  reply: That is good to hear. What has made you $1?

rule 20: \bi (?:need|want) ([^,;]+)
  reply: You want $1. What would that change?
  reply: What stands in the way?
  later: Earlier you wanted $1. Is that still on your mind?
rule 20: \bi (?:can't|cannot|can not) ([^,;]+)
  reply: What happens when you try to $1?
  reply: Suppose that you could $1. What then?
rule 20: \bi (?:think|believe|suppose) ([^,;]+)
  reply: What leads you to think $1?
rule 20: \bi feel ([^,;]+)
  reply: When do you most feel $1?
rule 20: \bi (love|like|hate|miss|fear) ([^,;]+)
  reply: Since when have you known that you $1 $2?

rule 15: \bi(?: am|'m) (?!sorry\b)([^,;]+)
  reply: What is it like to know that you are $1?
  reply: Who else knows that you are $1?
rule 15: \bi (?:don't|do not) ([^,;]+)
  reply: Is there a reason that you don't $1?
rule 15: \byou(?: are|'re) ([^,;]+)
  reply: What gives you the idea that I am $1?
rule 15: ^(are|can|could|do|will|would) you ([^,;]+)
  reply: Why is that a question for me, rather than for you?
  reply: You ask about me. What answer are you hoping for?

rule 10: \b(?:always|never)\b
  reply: Has there been even one exception?
  reply: Tell me about the last time.
rule 10: \b(everyone|everybody|nobody|no one)\b
  reply: Who comes to mind first?
rule 10: \bbecause ([^,;]+)
  reply: So it is because $1. Is there more to it?
rule 10: \b(?:sorry|apologi[sz]e)\b
  reply: You owe me no apology. Go on.

rule 5: \bmy ([^,;]+)
  reply: You say your $1. How does that sit with you?
  later: Let us return to something you said: your $1.
rule 5: \?$
  reply: What answer would you give yourself?
  reply: What makes that question matter now?

rule: ^(?:hello|hi|hey)\b
  reply: Hello. Where would you like to begin?
rule: ^(?:yes|yeah|sure)\b
  reply: What makes you certain?
rule: ^(?:no|nope)\b
  reply: What would have to be different for a yes?
rule: ^(?:maybe|perhaps)\b
  reply: What pulls you each way?

fallback: I am listening.
fallback: Say a little more about that.
fallback: What part of that weighs on you most?
`)();
