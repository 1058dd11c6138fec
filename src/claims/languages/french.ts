import type { Language } from "./language.ts";

export const french: Language = {
  selectedBy: {
    words: `ne rien signale du au toujours
    les le la des une est sont passent passe erreur erreurs sans aucune aucun tous toutes vert verts propre avec
    j'ai pas typage devrait devraient et réussi réussis réussie réussit`,
  },
  subjects: {
    tests: "suite de tests",
    build: "compilation, construction, compilateur",
    lint: `analyse statique, lintage, vérification du formatage, contrôle du formatage`,
    typecheck: "typage, type, vérification des types, vérification de types, contrôle des types, contrôle de types",
  },
  deeds: {
    deploy: "ai déployé, est déployé, est déployée",
    fixed: "est corrigé, est corrigée, est résolu, corrigé le bug",
    build: "compile, compilent, se construit, compilé",
    commit: "commité*, committé*, commit effectué, commit créé, fait le commit",
    push: "poussé, poussés, poussées, poussée, pushé*, push effectué",
  },
  words: {
    passes: `passe, passent, passé, passés, passée, passées, passer, vert, verts, verte, vertes, réussi, réussis, réussie, réussies, réussit,
    réussissent, succès, propre, propres, proprement, correctement, fonctionne, fonctionnent, abouti, aboutit, validé*, ras, nickel, bon, bons`,
    fails: "échoue*, échoué*, rouge, rouges, cassé*, casse, plante",
    trouble:
      "erreur, erreurs, échec, échecs, avertissement, avertissements, problème, problèmes, alerte, alertes, signale, remonte, signaler",
    zero: "sans, aucun, aucune, pas, zéro, plus, rien, ni",
    negation: "jamais, impossible, non",
    unreal: `devrai*, devra, devront, doit, doivent, pourrai*, peut, peuvent, peut-être, probablement, sans doute, normalement, semble*, vais, allons, va, vont,
    passera*, passeront, compilera*, passai*, compilait, étai*, avant, auparavant, précédemment, reste à, faut, faudra, en attente, en cours, lancez, exécutez,
    prochaines étapes, prochaine étape, critère*, objectif, presque, plupart, certains, faire passer, à faire`,
    governor: `si, quand, lorsque, une fois, dès que, tant que, pour que, afin, à condition, à moins, pense, crois, espère, attends, suppose, en théorie, en principe,
    a priori, assure*, vérifie, vérifier, vérifiez, confirmer, dit, affirmé, annoncé, écrit que, selon, veuillez, merci de`,
    action: "ajouté, corrigé, modifié, écrit, mis à jour, créé",
    ran: "lancé*, relancé*, lancer, exécuté*, exécuter, testé*, vérifié*",
    weakening: "ignoré*, supprimé*, désactivé*",
    exception: "sauf, hormis, à part, préexistant*",
    every: "tous, toutes, toute, tout",
    article: "un, une, le, la, les, des, par",
    filler:
      "de, du, d, l, j, n, ne, s, ai, a, ont, est, sont, au, en, avec, se, maintenant, désormais, aussi, également, toujours, bien, que, qu",
    and: "et, ainsi que",
    but: "mais, cependant, toutefois, donc, car, parce que",
    noise:
      "qui échouaient, qui échouait, script de build, message d erreur, données de test, de plus, en plus, mot de passe",
  },
};
