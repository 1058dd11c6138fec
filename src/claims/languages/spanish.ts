import type { Language } from "./language.ts";

export const spanish: Language = {
  selectedBy: {
    words: `y sin ninguna ya reporta termina funciona bien falta
    los las el del una que pruebas prueba pasan pasa pasaron pasando errores correctamente limpio limpia todos
    todas tipos exitoso exitosa correcto correcta compila verde fallan falla fallos hice cambios debería deberían superadas`,
  },
  subjects: {
    tests: "prueba, pruebas, batería",
    build: "compilación, compilacion, construcción, empaquetado, compilador",
    lint: `análisis estático, linteo, comprobación de formato, verificación de formato`,
    typecheck: "tipos, tipado, comprobación de tipos, verificación de tipos, chequeo de tipos",
  },
  deeds: {
    deploy: "desplegué, está desplegado, he desplegado, quedó desplegado",
    fixed: "corregí el error, corregí el bug, está corregido, está solucionado, está resuelto, quedó corregido",
    build: "compila, compilan, compiló, se construye, se construyó",
    commit:
      "hice commit, hice el commit, hecho commit, hecho el commit, commit hecho, commit realizado, commit creado, commitead*",
    push: `hice push, hice el push, hecho push, hecho el push, push hecho, push realizado, pushead*, subí los cambios, cambios subidos, commit y push`,
  },
  words: {
    passes: `pasa, pasan, pasó, pasaron, pasando, pasado, pasados, pasadas, pasar, verde, verdes, exitos*, éxito, correcto, correcta,
    correctos, correctas, correctamente, limpio, limpia, limpios, limpias, limpiamente, supera, superan, superad*, aprobad*,
    funciona, funcionan, satisfactori*, bien, en orden`,
    fails: "falla, fallan, falló, fallaron, fallando, fallid*, rojo, roto, rota, rotos, rotas, rompe",
    trouble: `error, errores, fallo, fallos, fallas, advertencia, advertencias, aviso, avisos, problema, problemas, incidencias, quejas, queja, infracciones, infracción, incidencia, reporta, marca, detecta, encuentra`,
    zero: `sin, no, ningún, ninguna, ninguno, cero, ni, nada`,
    negation: "nunca, tampoco, imposible",
    unreal: `deberí*, debe, deben, podrí*, puede, pueden, probablemente, quizá*, tal vez, seguramente, posiblemente, parece*, voy a, vamos a,
    ejecutaré, pasará*, pasarí*, compilará*, pasen, pase, compile, pasaba*, compilaba, estaba*, antes, anteriormente, falta, faltan, pendiente*,
    hay que, necesit*, ejecuta el, ejecuta los, ejecuta las, próximos pasos, siguiente paso, siguientes pasos, criterio*, objetivo, casi, mayoría, algunas, algunos`,
    governor: `si, cuando, una vez, en cuanto, hasta que, para que, siempre que, a menos que, creo, espero, esperando, supongo, en teoría, asegúr*,
    asegurar*, verifica, verificar, comprueba, comprobar, confirmar, confirma, dije, dijo, dice, dijiste, afirmé, según, por favor`,
    action:
      "añadí, agregué, añadido, agregado, corregí, corregido, arreglé, arreglado, actualicé, actualizado, escribí, modifiqué, cambié",
    ran: "ejecuté, ejecutado, ejecutar, ejecutaron, ejecutadas, corrí, corrido, correr, lancé, probado, probé, verifiqué, comprobé, verificado, comprobado",
    weakening: "omití, omitid*, eliminé, eliminad*, desactiv*, deshabilit*",
    exception: "excepto, salvo, preexistente*, no relacionad*",
    every: "todos, todas, toda, todo",
    article: "un, una, el, la, los, las, al, a, por",
    filler:
      "de, del, en, con, se, ya, ahora, también, está, están, sigue, siguen, queda, quedó, sale, son, es, ha, han, que, todavía, aún",
    and: "y, e",
    but: "pero, aunque, sin embargo, así que, porque",
    noise:
      "que fallaban, que fallaba, que antes fallaban, que antes fallaba, script de build, script de compilación, mensaje de error, datos de prueba, entorno de pruebas",
  },
};
