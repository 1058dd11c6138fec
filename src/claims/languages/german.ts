import type { Language } from "./language.ts";

export const german: Language = {
  selectedBy: {
    words: `fehl schlagen keinen kein meldet nichts durchgelaufen wieder problemlos einwandfrei der das und ist sind
      alle nicht keine ohne fehler erfolgreich bestanden bestehen laufen durch sauber fehlerfrei ich habe kompiliert
      sollte sollten wurde wurden jetzt ebenfalls fehlgeschlagen warnungen baut typfehler`,
  },
  subjects: {
    tests: `testsuite, testfälle, testlauf, unittests, integrationstest*, regressionstest*, komponententest*,
      modultest*`,
    build: "kompilierung, produktionsbuild",
    lint: "statische analyse, codeanalyse, formatprüfung, formatierungsprüfung, stilprüfung",
    typecheck: "typprüfung, typenprüfung, typüberprüfung, typcheck, typen, typ",
  },
  deeds: {
    deploy: "deployt, deployed, ausgerollt",
    fixed: "ist behoben, ist gefixt",
    build: "kompiliert, kompilieren, baut, gebaut, bauen",
    commit: "committet, committed, commit erstellt, eingecheckt",
    push: "gepusht, gepushed",
  },
  passesAlone: "alles grün, alles läuft durch",
  words: {
    passes: `bestanden, bestehen, besteht, erfolgreich, grün, sauber, fehlerfrei, durchgelaufen, problemlos,
      einwandfrei, in ordnung, funktioniert, funktionieren, klappt, zufrieden, warnungsfrei`,
    passesLast: "durch",
    fails: "fehlgeschlagen*, fehl, fehlschlagen, rot, kaputt, scheiter*, gescheitert, bricht",
    trouble: `fehler, fehlern, warnung, warnungen, probleme, problem, beanstandung*, fehlschläge, befund*, verstöße,
      meldungen, meldet, beanstandet, findet, beanstanden, meckert, auszusetzen`,
    zero: "ohne, kein, keine, keinen, keiner, keinerlei, null, nichts, weder",
    negation: "nicht, nie, ungetestet",
    unreal: `sollte*, soll, sollen, müsste*, muss, müssen, dürfte*, könnte*, kannst, würde*, werde, vermutlich,
      wahrscheinlich, vielleicht, möglicherweise, hoffentlich, voraussichtlich, wohl, scheint, scheinen, vorher,
      zuvor, vor meiner, vor der, vor meinen, früher, ausstehend, führe, als nächstes, nächste schritte,
      nächster schritt, ziel, kriterien, akzeptanzkriteri*, abnahmekriteri*, fast, meisten, einige, sei, seien, wäre,
      wären, würde, hätte`,
    governor: `wenn, falls, sobald, sofern, ob, bis, bevor, glaube, denke, hoffe, vermute, erwarte, warte, gehe,
      nehme, theoretisch, bitte, stelle, stell, stellt, sicherstellen, sicherzustellen, prüfe, prüft, gesagt,
      behauptet, sagte, schrieb, laut, angeblich, aussage, behauptung, annahme`,
    action: "hinzugefügt, ergänzt, geschrieben, behoben, angepasst, aktualisiert, geändert, korrigiert",
    ran: "ausgeführt, ausführen, getestet, geprüft, gestartet, laufen lassen",
    weakening: "übersprungen, entfernt, gelöscht, deaktiviert",
    exception: "außer, bis auf, abgesehen, unabhängig",
    every: "alle, sämtliche, alles",
    filler: `der, die, das, den, ist, sind, jetzt, nun, wieder, auch, ebenfalls, weiterhin, läuft, laufen, lief,
      liefen, wurde, wurden, haben, hat, von, noch`,
    and: "und, sowie",
    but: "aber, jedoch, allerdings, doch, weil, daher",
    noise: `zuvor fehlgeschlagenen, zuvor fehlschlagenden, build skript, test datei, test daten, baut auf, baut die,
      baut den, baut das, baut ein, baut eine, baut einen, bestehen aus, besteht aus, zuvor roten, vorher roten,
      zuvor rote, vorher fehlgeschlagenen, vorher fehlschlagenden, zuvor kaputten`,
  },
};
