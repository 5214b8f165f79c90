<?xml version="1.0" encoding="UTF-8" ?>
<corpus lang="en" source="wsdtag sample, model-labelled">
<text id="d000">
<sentence id="d000.s000">
<wf lemma="the" pos="DET">The</wf>
<instance id="d000.s000.t000" lemma="ferry" pos="NOUN">ferry</instance>
<instance id="d000.s000.t001" lemma="leave" pos="VERB">left</instance>
<wf lemma="the" pos="DET">the</wf>
<wf lemma="north" pos="ADJ">north</wf>
<instance id="d000.s000.t002" lemma="bank" pos="NOUN">bank</instance>
<wf lemma="of" pos="ADP">of</wf>
<wf lemma="the" pos="DET">the</wf>
<instance id="d000.s000.t003" lemma="river" pos="NOUN">river</instance>
<wf lemma="at" pos="ADP">at</wf>
<instance id="d000.s000.t004" lemma="dawn" pos="NOUN">dawn</instance>
<wf lemma="." pos=".">.</wf>
</sentence>
<sentence id="d000.s001">
<wf lemma="a" pos="DET">A</wf>
<instance id="d000.s001.t000" lemma="crane" pos="NOUN">crane</instance>
<instance id="d000.s001.t001" lemma="lift" pos="VERB">lifted</instance>
<wf lemma="the" pos="DET">the</wf>
<instance id="d000.s001.t002" lemma="heavy" pos="ADJ">heavy</instance>
<instance id="d000.s001.t003" lemma="beam" pos="NOUN">beams</instance>
<wf lemma="onto" pos="ADP">onto</wf>
<wf lemma="the" pos="DET">the</wf>
<instance id="d000.s001.t004" lemma="deck" pos="NOUN">deck</instance>
<wf lemma="." pos=".">.</wf>
</sentence>
<sentence id="d000.s002">
<wf lemma="the" pos="DET">The</wf>
<instance id="d000.s002.t000" lemma="captain" pos="NOUN">captain</instance>
<wf lemma="strike" pos="VERB">struck</wf>
<wf lemma="a" pos="DET">a</wf>
<instance id="d000.s002.t001" lemma="match" pos="NOUN">match</instance>
<wf lemma="and" pos="CONJ">and</wf>
<instance id="d000.s002.t002" lemma="light" pos="VERB">lit</instance>
<wf lemma="his" pos="PRON">his</wf>
<instance id="d000.s002.t003" lemma="pipe" pos="NOUN">pipe</instance>
<wf lemma="." pos=".">.</wf>
</sentence>
<sentence id="d000.s003">
<instance id="d000.s003.t000" lemma="green" pos="ADJ">Green</instance>
<instance id="d000.s003.t001" lemma="plant" pos="NOUN">plants</instance>
<wf lemma="grow" pos="VERB">grew</wf>
<wf lemma="along" pos="ADP">along</wf>
<wf lemma="the" pos="DET">the</wf>
<instance id="d000.s003.t002" lemma="shore" pos="NOUN">shore</instance>
<wf lemma="." pos=".">.</wf>
</sentence>
</text>
<text id="d001">
<sentence id="d001.s000">
<wf lemma="the" pos="DET">The</wf>
<instance id="d001.s000.t000" lemma="bank" pos="NOUN">bank</instance>
<instance id="d001.s000.t001" lemma="raise" pos="VERB">raised</instance>
<wf lemma="its" pos="PRON">its</wf>
<instance id="d001.s000.t002" lemma="interest_rate" pos="NOUN">interest rates</instance>
<wf lemma="in" pos="ADP">in</wf>
<instance id="d001.s000.t003" lemma="may" pos="NOUN">May</instance>
<wf lemma="." pos=".">.</wf>
</sentence>
<sentence id="d001.s001">
<instance id="d001.s001.t000" lemma="worker" pos="NOUN">Workers</instance>
<wf lemma="at" pos="ADP">at</wf>
<wf lemma="the" pos="DET">the</wf>
<instance id="d001.s001.t001" lemma="steel" pos="NOUN">steel</instance>
<instance id="d001.s001.t002" lemma="plant" pos="NOUN">plant</instance>
<instance id="d001.s001.t003" lemma="turn_down" pos="VERB">turned down</instance>
<wf lemma="the" pos="DET">the</wf>
<wf lemma="offer" pos="NOUN">offer</wf>
<wf lemma="." pos=".">.</wf>
</sentence>
<sentence id="d001.s002">
<wf lemma="they" pos="PRON">They</wf>
<wf lemma="meet" pos="VERB">met</wf>
<wf lemma="in" pos="ADP">in</wf>
<wf lemma="a" pos="DET">a</wf>
<instance id="d001.s002.t000" lemma="cafe" pos="NOUN">café</instance>
<wf lemma="to" pos="PRT">to</wf>
<wf lemma="watch" pos="VERB">watch</wf>
<wf lemma="the" pos="DET">the</wf>
<wf lemma="football" pos="NOUN">football</wf>
<instance id="d001.s002.t001" lemma="match" pos="NOUN">match</instance>
<wf lemma="." pos=".">.</wf>
</sentence>
<sentence id="d001.s003">
<wf lemma="nobody" pos="NOUN">Nobody</wf>
<instance id="d001.s003.t000" lemma="speak" pos="VERB">spoke</instance>
<instance id="d001.s003.t001" lemma="loudly" pos="ADV">loudly</instance>
<wf lemma="." pos=".">.</wf>
</sentence>
</text>
</corpus>
