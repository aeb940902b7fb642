import{a,b,c,d,e}from"./chunk-OQ7YXJXW.js";import"./chunk-76IPY7AP.js";import"./chunk-PTTTBFRT.js";import"./chunk-6JEJDJT3.js";export{d as lost,c as move,e as offer,a as share,b as takeBack};
