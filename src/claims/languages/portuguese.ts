import type { Language } from "./language.ts";

export const portuguese: Language = {
  selectedBy: {
    words: `ficou certo os dos das uma que testes teste passam passa passou passaram passando erros sucesso limpo
      limpa todos todas tipos compila compilou verde verdes falham falhou falhas sem nenhum fiz rodei foi foram deve
      devem aprovados tipagem`,
  },
  subjects: {
    tests: "teste, testes, suíte",
    build: "compilação, compilador, empacotamento",
    lint: "análise estática, verificação de formatação, checagem de formatação",
    typecheck: "tipos, tipo, tipagem, verificação de tipos, checagem de tipos",
  },
  deeds: {
    deploy: "fiz deploy, fiz o deploy, deploy feito, deploy concluído, deploy realizado, implantei",
    fixed: "foi corrigido, está corrigido, foi resolvido, corrigi o bug, corrigi o erro",
    build: "compila, compilam, compilou, compilando, builda, buildou, buildando",
    commit: "fiz commit, fiz o commit, commit feito, commit realizado, commit criado, commitei, commitad*, comitei",
    push: "fiz push, fiz o push, push feito, push realizado, enviei as alterações, dei push",
  },
  words: {
    passes: `passa, passam, passou, passaram, passando, passar, verde, verdes, sucesso, bem-sucedid*, corretamente,
      correctamente, limpo, limpa, limpos, limpas, aprovad*, funciona, funcionam, funcionando, funcionou, normalmente,
      certo, bem`,
    passesLast: "concluído, concluída",
    fails: "falha, falham, falhou, falharam, falhando, falhar, vermelho, quebr*",
    trouble: `erro, erros, falhas, aviso, avisos, alerta, alertas, problema, problemas, advertências, violações,
      reclama*, apontamentos, violação, advertência, aponta, apontou, acusa, acusou, reporta`,
    zero: "sem, não, nenhum, nenhuma, zero, nem, nada",
    negation: "nunca, impossível",
    unreal: `deve, devem, deveri*, deverá, deverão, pode, podem, poderi*, provavelmente, talvez, possivelmente,
      parece*, vou, vamos, vai, vão, irei, passará, passarão, passem, passe, passarem, compile, passava*, compilava,
      estava*, antes, anteriormente, falta, faltam, pendente*, precis*, rode, execute, próximos passos, próximo passo,
      critério*, objetivo, quase, maioria, alguns, algumas`,
    governor: `se, caso, quando, assim que, até que, para que, desde que, a menos que, acho, acredito, creio, espero,
      aguardando, suponho, em teoria, em tese, certifique*, garanta, garantir, garante, verifique, verifica,
      verificar, confirme, confirmar, disse, diz, afirmei, segundo, por favor`,
    action: "adicionei, corrigi, atualizei, escrevi, criei, alterei, ajustei, modifiquei",
    ran: "rodei, rodar, rodados, executei, executar, executad*, testei, testad*, verifiquei, confirmei, corri",
    weakening: "pulei, pulad*, ignorad*, removi, removid*, desativ*, desabilit*",
    exception: "exceto, salvo, preexistente*, pré-existente*",
    every: "todos, todas, toda, todo, tudo",
    article: "um, uma, o, a, os, as, ao, por",
    filler: `de, do, da, em, no, na, com, já, agora, também, está, estão, continua, continuam, ficou, foi, foram, são,
      é, que, ainda`,
    and: "e",
    but: "mas, porém, embora, contudo, então, porque",
    noise: `que falhavam, que falhava, que estavam falhando, que estava falhando, script de build, mensagem de erro,
      dados de teste, ambiente de teste, caso de teste`,
  },
};
