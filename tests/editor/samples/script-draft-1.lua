-- draft 1 of cbf29ce484222325
function step(mover, wanted) end
